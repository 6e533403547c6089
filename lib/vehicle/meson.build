lib_sources += files(
  'controls.c',
  'driver.c',
  'road.c',
  'vehicle.c',
  'vehicle_def.c',
  'wheel.c',
)
