# The examples' viewer compiles these too.
frame_sources = files('../base/array.c', '../base/maths_circular.c', '../base/memory.c',
                      'frame.c', 'index_map.c', 'mesh.c')
lib_sources += files('frame.c', 'index_map.c', 'mesh.c', 'recorder.c')
