lib_sources += files('actuator.c', 'servo_map.c')
