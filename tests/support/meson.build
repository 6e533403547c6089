test_sources += files(
  'files.c',
  'heap.c',
  'program.c',
  'upright.c',
)
