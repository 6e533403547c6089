# The examples' viewer compiles these too.
frame_sources = files('../base/array.c', '../base/maths_circular.c', '../base/memory.c',
                      '../base/index_map.c', 'frame.c', 'mesh.c')
lib_sources += files('frame.c', 'mesh.c', 'recorder.c')
