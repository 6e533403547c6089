test_sources += files(
  'contact_test.c',
  'crowd_test.c',
  'flight_test.c',
  'hardness_test.c',
  'lanes_test.c',
  'rig.c',
  'servo_test.c',
)
