ode_dep = dependency('ode', version: '>=0.16')
lib_deps += [ode_dep, dependency('threads')]
private_packages += 'ode'

lib_sources += files(
  'geometry.c',
  'hull.c',
  'mass.c',
)
