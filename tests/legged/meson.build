test_sources += files(
  'faults_test.c',
  'kinds_test.c',
  'model_test.c',
  'robot_test.c',
  'stroll.c',
  'tuner_test.c',
  'walking_test.c',
)
test_sources += expat_dep.found() ? files('generated.c', 'generated_test.c') : []
