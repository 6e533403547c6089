lib_sources += files(
  'appearance.c',
  'bodies.c',
  'contacts.c',
  'fields.c',
  'framing.c',
  'joints.c',
  'multibodies.c',
  'objects.c',
  'parts.c',
  'replace.c',
  'shapes.c',
  'whole_world.c',
)
