test_sources += files(
  'error_test.c',
  'maths_test.c',
  'rotation_test.c',
)
