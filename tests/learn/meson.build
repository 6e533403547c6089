test_sources += files('policy_test.c', 'task_test.c', 'train_test.c')
