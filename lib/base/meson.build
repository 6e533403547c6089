lib_sources += files(
  'allocator.c',
  'arena.c',
  'array.c',
  'check.c',
  'draw.c',
  'error.c',
  'error_text.c',
  'geo.c',
  'geometry.c',
  'memory.c',
  'rotation.c',
)
