# Some systems install ODE once for each precision, and give the plain name to single.
ode_dep = dependency('ode-double', version: '>=0.16', required: false)
ode_package = ode_dep.found() ? 'ode-double' : 'ode'
if not ode_dep.found()
  ode_dep = dependency('ode', version: '>=0.16')
endif
# An ODE that is a subproject cannot be compiled against yet; guard_private.h checks that one.
if ode_dep.type_name() != 'internal' and cc.sizeof('dReal', prefix: '#include <ode/ode.h>',
                                                   dependencies: ode_dep) == 4
  error('This ODE is built in single precision, and libhexa needs double. Install ode-double, or',
        'build ODE with --enable-double-precision (CMake: -DODE_DOUBLE_PRECISION=ON), and put its',
        'pkgconfig folder on PKG_CONFIG_PATH.')
endif
lib_deps += [ode_dep, dependency('threads')]
private_packages += ode_package

lib_sources += files(
  'body.c',
  'body_load.c',
  'body_mass.c',
  'body_options.c',
  'character/character.c',
  'character/mover.c',
  'character/walking.c',
  'constraint.c',
  'contact.c',
  'continuous/ahead.c',
  'continuous/fast.c',
  'continuous/moving_pair.c',
  'continuous/stop.c',
  'draw.c',
  'energy_audit.c',
  'island.c',
  'locks.c',
  'mass.c',
  'motion.c',
  'multibody/access.c',
  'multibody/def.c',
  'multibody/maximal.c',
  'multibody/self_collision.c',
  'multibody/shapes.c',
  'multibody/shared_tree.c',
  'multibody/spawn.c',
  'multibody/state.c',
  'multibody/substep.c',
  'ode/colliders.c',
  'ode/guard.c',
  'ode/ode_row.c',
  'ode/stepper.c',
  'pairs.c',
  'part.c',
  'pool.c',
  'query/cast.c',
  'query/grab.c',
  'query/nearness.c',
  'query/search.c',
  'shape.c',
  'shape_bounds.c',
  'sleep.c',
  'snapshot.c',
  'solve.c',
  'step.c',
  'touch.c',
  'world.c',
)
subdir('joint')
