test_sources += files(
  'files.c',
  'heap.c',
  'program.c',
  'scene.c',
  'support.c',
)
