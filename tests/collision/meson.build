test_sources += files(
  'broad_phase_test.c',
  'lanes_test.c',
  'pairs_test.c',
  'reference.c',
  'samples.c',
  'surface_test.c',
  'terrain.c',
  'terrain_test.c',
)
