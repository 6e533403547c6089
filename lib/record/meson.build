# The examples' viewer compiles these too.
frame_sources = files('../base/array.c', '../base/maths_circular.c', '../base/memory.c',
                      '../base/index_map.c', 'scene_frame.c', 'triangle_mesh.c')
lib_sources += files('scene_frame.c', 'triangle_mesh.c', 'recorder.c')
