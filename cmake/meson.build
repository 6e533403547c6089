# For find_package(hexa). CMake need not be installed to write it.
cmake_folder = get_option('libdir') / 'cmake/hexa'
steps_to_prefix = []
foreach part : cmake_folder.split('/')
  steps_to_prefix += '..'
endforeach

cmake_values = {
  'version': meson.project_version(),
  'pointer_size': cc.sizeof('void *'),
  'prefix': cmake_folder.startswith('/') ? get_option('prefix')
                                         : '${CMAKE_CURRENT_LIST_DIR}' / '/'.join(steps_to_prefix),
  'bindir': get_option('bindir'),
  'libdir': get_option('libdir'),
  'includedir': get_option('includedir'),
  'shared_name': get_option('default_library') == 'static' ? '' : import('fs').name(hexa_lib.full_path()),
  'has_static': (get_option('default_library') != 'shared').to_string(),
  'private_packages': ' '.join(private_packages),
}
foreach name : ['hexa-config.cmake', 'hexa-config-version.cmake']
  configure_file(input: name + '.in', output: name, configuration: cmake_values, install_dir: cmake_folder)
endforeach
