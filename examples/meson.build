subdir('common')

# Not an example, but the scene on which common/ is tested.
example_programs += executable('hexa-gallery', '../tests/examples/gallery.c',
  c_args: strict_warnings, dependencies: example_dep)

# Each example adds its sources here, under its name.
examples = {}
subdir('crane')
subdir('devices')
subdir('drive')
subdir('inspect')
subdir('office')
subdir('playground')
subdir('show')
subdir('taxi')
subdir('train')
subdir('tune')
examples += {'walk': files(
  'walk/command.c',
  'walk/faults.c',
  'walk/features.c',
  'walk/gait.c',
  'walk/ground.c',
  'walk/main.c',
  'walk/posture.c',
  'walk/progress.c',
  'walk/route.c',
  'walk/save.c',
  'walk/scene.c',
  'walk/servos.c',
  'walk/trail.c',
)}

foreach name, sources : examples
  example_programs += executable('hexa-' + name, sources,
    c_args: strict_warnings,
    dependencies: example_dep,
    install: true,
    install_rpath: get_option('prefix') / get_option('libdir'))
endforeach

foreach folder : ['robots', 'routes']
  install_subdir(folder, install_dir: get_option('datadir') / 'hexa')
endforeach
