test_sources += files('terrain_test.c')
