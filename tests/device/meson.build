test_sources += files(
  'brake_test.c',
  'device_test.c',
  'encoder_test.c',
  'led_test.c',
  'motor_test.c',
  'pen_test.c',
  'propeller_test.c',
  'rig.c',
  'sensor_test.c',
)
