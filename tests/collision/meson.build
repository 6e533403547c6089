test_sources += files('broad_phase_test.c')
