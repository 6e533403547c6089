test_sources += files('driver_test.c', 'garage.c', 'vehicle_test.c')
