test_sources += files(
  'leg_test.c',
  'robots.c',
)
