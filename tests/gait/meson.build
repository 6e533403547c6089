test_sources += files(
  'leg_test.c',
  'random_test.c',
  'robots.c',
  'walk_test.c',
  'watch.c',
)
