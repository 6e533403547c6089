common_sources = files(
  '../../lib/system/posix/files.c',
  'list.c',
  'load_options.c',
  'options.c',
  'output.c',
  'report.c',
  'robot_faults.c',
  'robot_notes.c',
  'robot_options.c',
  'robot_trace.c',
  'run.c',
  'steering.c',
  'terrain_option.c',
  'trace.c',
)

viewer_deps = []
has_viewer = true
foreach package : ['sdl2', 'epoxy', 'libpng']
  viewer_deps += dependency(package, required: get_option('viewer'), include_type: 'system')
  has_viewer = has_viewer and viewer_deps[-1].found()
endforeach

if has_viewer
  common_sources += frame_sources + files(
    'viewer/camera.c',
    'viewer/events.c',
    'viewer/font.c',
    'viewer/hud.c',
    'viewer/marks.c',
    'viewer/renderer.c',
    'viewer/shaders.c',
    'viewer/solids.c',
    'viewer/window.c',
  )
else
  common_sources += files('no_viewer.c')
  viewer_deps = []
endif

common_lib = static_library('example', common_sources,
  c_args: strict_warnings + ['-D_XOPEN_SOURCE=700'],
  include_directories: [example_include, private_include],
  gnu_symbol_visibility: 'hidden',
  dependencies: [hexa_dep, cjson_dep] + viewer_deps)

example_dep = declare_dependency(
  link_with: common_lib,
  include_directories: example_include,
  dependencies: [hexa_dep, cjson_dep, dependency('threads')])
