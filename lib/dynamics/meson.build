# lib/batch compiles these again for each width of lanes.
solver_sources = files(
  'contact_rows.c',
  'memory.c',
  'solve.c',
  'sweeps.c',
  'tree.c',
  'tree_couplings.c',
  'tree_equations.c',
  'tree_factor.c',
  'tree_joints.c',
  'tree_kinematics.c',
  'tree_step.c',
)
lib_sources += solver_sources + files(
  'active_set.c',
  'curved_stops.c',
  'group_assembly.c',
  'group_factor.c',
  'group_nodes.c',
  'group_plan.c',
  'joint_rows.c',
  'loose_body.c',
  'ordering.c',
  'refinement.c',
  'stiffness.c',
  'tree_terms.c',
)
