lib_sources += files(
  'check.c',
  'copy.c',
  'inputs.c',
  'network.c',
)
