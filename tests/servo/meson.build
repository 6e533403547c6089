test_sources += files(
  'actuator_test.c',
  'bus_test.c',
  'decoder.c',
  'pilot_test.c',
  'servo_map_test.c',
  'wiring.c',
)
