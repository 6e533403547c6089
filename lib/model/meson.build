lib_sources += files(
  'assembly.c',
  'cloud.c',
  'extent.c',
  'links.c',
  'masses.c',
  'mechanism.c',
  'mend.c',
  'servos.c',
  'shapes.c',
  'tree.c',
  'units.c',
)
