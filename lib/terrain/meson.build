lib_sources += files(
  'endless.c',
  'grid.c',
  'kinds.c',
)
