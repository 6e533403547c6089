test_sources += files(
  'generated.c',
  'generated_test.c',
  'model_test.c',
  'robot_test.c',
  'stroll.c',
  'walking_test.c',
)
test_sources += files()
subdir('batch')
