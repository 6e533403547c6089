lib_sources += files(
  'actuator.c',
  'bus/boards.c',
  'bus/bus.c',
  'bus/dynamixel.c',
  'bus/lx.c',
  'bus/names.c',
  'pilot.c',
  'servo_map.c',
)
