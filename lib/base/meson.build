lib_sources += files(
  'arena.c',
  'array.c',
  'check.c',
  'draw.c',
  'error.c',
  'error_text.c',
  'geo.c',
  'geometry.c',
  'rotation.c',
)
