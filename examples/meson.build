example_include = include_directories('.')
subdir('common')

# Each example adds its sources here, under its name.
examples = {}

foreach name, sources : examples
  example_programs += executable('hexa-' + name, sources,
    c_args: strict_warnings, dependencies: example_dep)
endforeach
