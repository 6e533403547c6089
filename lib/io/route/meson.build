lib_sources += files(
  'cells.c',
  'csv.c',
  'draft.c',
  'gpx.c',
  'header.c',
  'layout.c',
  'markup.c',
  'read.c',
  'rows.c',
  'units.c',
  'words.c',
  'write.c',
)
