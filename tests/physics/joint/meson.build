test_sources += files(
  'contact_test.c',
  'd6_accuracy_test.c',
  'd6_drive_test.c',
  'd6_faults_test.c',
  'd6_sweep_test.c',
  'jig.c',
  'life_test.c',
  'plain_test.c',
  'random_test.c',
  'refusal_test.c',
  'unity_test.c',
  'winch_test.c',
)
