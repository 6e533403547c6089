# The package is put together in the build folder, where the tests import it.
python = import('python').find_installation()
package_dir = python.get_install_dir(pure: false) / 'hexa'

modules = [
  '__init__.py',
  '_convert.py',
  '_library.py',
  '_resource.py',
  'batch.py',
  'bodies.py',
  'bus.py',
  'cars.py',
  'errors.py',
  'gait.py',
  'geometry.py',
  'gym.py',
  'joints.py',
  'model.py',
  'policy.py',
  'py.typed',
  'robot.py',
  'route.py',
  'sb3.py',
  'search.py',
  'task.py',
  'terrain.py',
  'viewing.py',
  'world.py',
]
foreach module : modules
  configure_file(input: module, output: module, copy: true)
endforeach
if wheel
  python.install_sources(modules, pure: false, subdir: 'hexa')
endif

generated = custom_target('binding',
  input: ['../generate.py', '../../../include/hexa/hexa.h'],
  output: ['c.py', 'glue.c'],
  depfile: 'c.d',
  depend_files: '../headers.py',
  command: [python, '-B', '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  install: wheel,
  install_dir: [package_dir, false])

native = shared_library('hexa-native', generated[1],
  objects: hexa_lib.extract_all_objects(recursive: true),
  include_directories: public_include,
  dependencies: lib_deps,
  install: wheel,
  install_dir: package_dir)

# Apart, so that the rest works where there is no SDL2.
if has_viewer
  shared_library('hexa-viewer', '../viewer.c',
    c_args: strict_warnings,
    link_with: [native, common_lib],
    include_directories: [public_include, example_include],
    dependencies: [cjson_dep, math_dep],
    install: wheel,
    install_dir: package_dir)
endif
