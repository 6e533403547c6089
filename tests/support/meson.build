test_sources += files(
  'files.c',
  'program.c',
  'support.c',
)
