lib_sources += files(
  'cells.c',
  'csv.c',
  'layout.c',
  'read.c',
  'words.c',
  'write.c',
)
