lib_sources += files(
  'ball_hull.c',
  'broad_phase.c',
  'face_contact.c',
  'geometry.c',
  'heightfield.c',
  'hull.c',
  'manifold.c',
  'ray_solid.c',
  'ray_surface.c',
)
