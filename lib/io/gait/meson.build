lib_sources += files(
  'emit.c',
  'fields.c',
  'read.c',
  'write.c',
)
