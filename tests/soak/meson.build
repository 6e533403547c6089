test_sources += files('soak_test.c')
