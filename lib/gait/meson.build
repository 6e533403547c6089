lib_sources += files(
  'def.c',
  'defaults.c',
  'leg.c',
  'leg_chain.c',
  'leg_planar.c',
  'pattern.c',
  'servo_map.c',
)
