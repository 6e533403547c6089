lib_sources += files(
  'keys.c',
  'read.c',
)
