lib_sources += files(
  'buffer.c',
  'file.c',
  'keyfile.c',
  'number.c',
  'text.c',
)
