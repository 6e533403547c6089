test_sources += files('calls.c', 'random_test.c', 'values.c')
