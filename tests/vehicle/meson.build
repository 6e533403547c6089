test_sources += files('driver_test.c', 'garage.c', 'tyre_test.c', 'vehicle_test.c')
