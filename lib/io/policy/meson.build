lib_sources += files(
  'read.c',
  'write.c',
)
