test_sources += files()
test_sources += files('route_file_test.c')
test_sources += files('gait_file_test.c')
