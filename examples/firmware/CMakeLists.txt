# The gait, the watch, policies, the buses and the pilot, for the Pico SDK or any other CMake build:
#
#     add_subdirectory(path/to/libhexa/examples/firmware hexa)
#     target_link_libraries(my_robot pico_stdlib hexa)
#
# Linking hexa_firmware instead adds firmware.c and its main(), for a board.c and a robot.c of yours.
cmake_minimum_required(VERSION 3.13)
project(hexa C)

get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  "${root}/lib/base/*.c" "${root}/lib/gait/*.c" "${root}/lib/policy/*.c" "${root}/lib/servo/*.c")

add_library(hexa STATIC ${sources})
target_include_directories(hexa PUBLIC "${root}/include" PRIVATE "${root}/lib")
target_compile_features(hexa PRIVATE c_std_11)
target_compile_options(hexa PRIVATE -fno-math-errno -ffp-contract=off -ffunction-sections -fdata-sections)
target_link_libraries(hexa PUBLIC m)

add_library(hexa_firmware INTERFACE)
target_sources(hexa_firmware INTERFACE "${CMAKE_CURRENT_LIST_DIR}/firmware.c")
target_include_directories(hexa_firmware INTERFACE "${CMAKE_CURRENT_LIST_DIR}")
target_link_libraries(hexa_firmware INTERFACE hexa)
