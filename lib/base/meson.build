lib_sources += files(
  'check.c',
  'draw.c',
  'error.c',
  'error_text.c',
  'geometry.c',
  'rotation.c',
)
