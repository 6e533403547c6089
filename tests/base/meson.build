test_sources += files(
  'error_test.c',
  'math_test.c',
)
