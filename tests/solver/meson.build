test_sources += files(
  '../../bench/dolls/doll.c',
  'against_ode_test.c',
  'assembly.c',
  'chain.c',
  'chain_test.c',
  'free_test.c',
  'grip_test.c',
  'heap_test.c',
  'mix_test.c',
  'softness_test.c',
  'stack_test.c',
  'steps_test.c',
)
