test_sources += files('fleet.c', 'physics_test.c', 'refusal_test.c', 'sameness_test.c')
