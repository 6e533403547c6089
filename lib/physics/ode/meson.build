# Some systems install ODE once for each precision, and give the plain name to single.
ode_dep = dependency('ode-double', version: '>=0.16', required: false)
ode_package = ode_dep.found() ? 'ode-double' : 'ode'
if not ode_dep.found()
  ode_dep = dependency('ode', version: '>=0.16', required: false)
endif
if not ode_dep.found()
  error('ODE 0.16 or later is missing. On Debian or Ubuntu: apt install libode-dev pkg-config')
endif
# An ODE that is a subproject cannot be compiled against yet; guard_private.h checks that one.
if ode_dep.type_name() != 'internal' and cc.sizeof('dReal', prefix: '#include <ode/ode.h>',
                                                   dependencies: ode_dep) == 4
  error('This ODE is built in single precision, and libhexa needs double. Install ode-double, or',
        'build ODE with --enable-double-precision (CMake: -DODE_DOUBLE_PRECISION=ON), and put its',
        'pkgconfig folder on PKG_CONFIG_PATH.')
endif
lib_deps += ode_dep.as_system()
private_packages += ode_package

lib_sources += files(
  'guard.c',
  'ode_row.c',
  'stepper.c',
)
