test_sources += files('actuator_test.c', 'servo_map_test.c')
