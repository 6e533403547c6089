lib_sources += files('servo_map.c')
