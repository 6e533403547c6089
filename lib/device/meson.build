lib_sources += files(
  'brake.c',
  'device.c',
  'encoder.c',
  'led.c',
  'motor.c',
  'mount.c',
  'pen.c',
  'propeller.c',
)
