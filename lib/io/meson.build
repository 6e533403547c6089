lib_sources += files(
  'buffer.c',
  'file.c',
  'keyfile.c',
  'number.c',
  'text.c',
)

lib_sources += files(
  'csv.c',
  'route_cells.c',
  'route_layout.c',
  'route_read.c',
  'route_words.c',
  'route_write.c',
)

lib_sources += files('gait_emit.c', 'gait_fields.c', 'gait_read.c', 'gait_write.c')
