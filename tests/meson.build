# One program holds every test. Each folder adds its files, and any package that it needs.
test_sources = []
test_deps = [criterion_dep, cjson_dep] + lib_deps
test_args = [
  '-DHEXA_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
  '-DHEXA_BUILD_DIR="@0@"'.format(meson.project_build_root()),
]

foreach folder : ['support', 'base', 'gait', 'servo', 'route', 'collision', 'dynamics',
                  'physics', 'solver', 'device', 'legged', 'terrain', 'batch', 'learn', 'vehicle', 'io', 'save', 'soak',
                  'examples', 'embedding']
  subdir(folder)
endforeach

# What the races program shares with the tests.
scene_lib = static_library('scene', 'physics/busy_world.c', 'support/scene.c', 'support/support.c',
  include_directories: [public_include, private_include],
  dependencies: criterion_dep)

# Linking the objects themselves lets a test reach a hidden function.
test_program = executable('hexa-tests', test_sources,
  objects: hexa_lib.extract_all_objects(recursive: true),
  link_with: scene_lib,
  c_args: test_args,
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc', # for support/heap.c
  include_directories: [public_include, private_include],
  dependencies: test_deps)

test('hexa', test_program, depends: example_programs + [resume_program], timeout: 1200)

# A program of its own, since MuJoCo may bring a C++ runtime of its own.
if mujoco_dep.found() and expat_dep.found()
  test('mujoco', executable('hexa-mujoco-tests', 'mujoco/mujoco_test.c', 'mujoco/peer.c',
    'mujoco/transfer_test.c', 'support/files.c',
    link_with: scene_lib,
    c_args: test_args,
    include_directories: private_include,
    dependencies: [hexa_dep, criterion_dep, mujoco_dep],
    build_rpath: mujoco_rpath))
endif

executable('hexa-races', 'races/main.c',
  link_with: scene_lib,
  include_directories: private_include,
  dependencies: [hexa_dep, criterion_dep, dependency('threads')],
  build_by_default: false)
