solver_sources = files(
  'contacts.c',
  'dynamics.c',
  'factor.c',
  'joints.c',
  'kinematics.c',
  'rows.c',
  'step.c',
  'tree.c',
  'work.c',
)
lib_sources += solver_sources
