lib_sources += files('gltf.c', 'replay.c')
