test_sources += files('servo_map_test.c')
