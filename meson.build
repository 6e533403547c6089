project('libhexa', 'c',
  version: '0.2.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release', 'default_library=both'])

cc = meson.get_compiler('c')
simulation = get_option('simulation')
wheel = get_option('wheel')

# Sources add these to the project's warnings; Criterion's macros cannot meet them.
strict_warnings = cc.get_supported_arguments(
  '-Wconversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wcast-qual',
  '-Wwrite-strings', '-Wundef', '-Wvla', '-Wformat=2', '-Wdouble-promotion')
if host_machine.system() == 'windows' # MinGW's isfinite() converts to float in a branch that it drops
  strict_warnings += cc.get_supported_arguments('-Wno-float-conversion')
endif
add_project_arguments('-D_POSIX_C_SOURCE=200809L', language: 'c')

math_dep = cc.find_library('m', required: false)
public_include = include_directories('include')
private_include = include_directories('lib')

subdir('lib')
if not wheel
  install_subdir('include/hexa', install_dir: get_option('includedir'))
  subdir('cmake')
endif

hexa_dep = declare_dependency(
  link_with: hexa_lib, include_directories: public_include, dependencies: math_dep)
meson.override_dependency('hexa', hexa_dep)

configure_file(
  input: 'hexa.pc.in',
  output: 'hexa.pc',
  install: not wheel,
  install_dir: get_option('libdir') / 'pkgconfig',
  configuration: {
    'prefix': get_option('prefix'),
    'libdir': '${prefix}' / get_option('libdir'),
    'includedir': '${prefix}' / get_option('includedir'),
    'version': meson.project_version(),
    'requires_private': ' '.join(private_packages),
    'libs_private': simulation and host_machine.system() != 'windows' ? '-pthread' : '',
  })

# MuJoCo is a peer of the benchmarks and the tests.
# Its folder may hold other libraries too, so only its own is named.
mujoco_prefix = get_option('mujoco_prefix')
mujoco_rpath = ''
if mujoco_prefix == ''
  mujoco_dep = dependency('mujoco', version: '>=3', required: false, include_type: 'system', method: 'pkg-config')
else
  mujoco_rpath = mujoco_prefix / 'lib'
  # A conda build needs its own C++ runtime, which may be newer than the system's.
  own_runtime = mujoco_rpath / 'libstdc++.so.6'
  mujoco_dep = declare_dependency(
    dependencies: cc.find_library('mujoco', dirs: mujoco_rpath),
    link_args: import('fs').exists(own_runtime) ? [own_runtime] : [],
    compile_args: ['-isystem', mujoco_prefix / 'include'])
endif

# A project that embeds libhexa gets the programs only by asking for them.
embedded = meson.is_subproject() or not simulation or wheel
cjson_dep = dependency('libcjson', required: false)
example_programs = []
example_include = include_directories('examples')
has_viewer = false
if get_option('examples').disable_auto_if(embedded).require(cjson_dep.found()).allowed()
  subdir('examples')
elif wheel and cjson_dep.found()
  subdir('examples/common')
endif
if wheel or get_option('python').disable_auto_if(embedded or get_option('b_sanitize') != 'none').allowed()
  subdir('bindings/python/hexa')
endif
if get_option('benchmarks').disable_auto_if(embedded).require(cjson_dep.found()).allowed()
  subdir('bench')
endif
criterion_dep = dependency('criterion', required: get_option('tests').disable_auto_if(embedded))
if criterion_dep.found() and cjson_dep.found()
  subdir('tests')
endif
