lib_sources += files(
  'array.c',
  'check.c',
  'draw.c',
  'error.c',
  'error_text.c',
  'geometry.c',
  'rotation.c',
)
