test_sources += files(
  'body_test.c',
  'busy_world.c',
  'draw_test.c',
  'mass_test.c',
  'memory_test.c',
  'motion_test.c',
  'multibody_test.c',
  'query_test.c',
  'resting_test.c',
  'rooms_test.c',
  'shape_test.c',
  'sleep_test.c',
  'snapshot_test.c',
  'surface_test.c',
  'tree_against_ode_test.c',
)
subdir('joint')
subdir('random')
test_sources += files('broad_phase_test.c', 'iterative_test.c')
