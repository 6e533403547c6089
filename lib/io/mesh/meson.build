lib_sources += files('mesh.c', 'stl.c', 'surface.c')
assimp_dep = dependency('assimp', required: get_option('assimp'), include_type: 'system')
lib_sources += files(assimp_dep.found() ? 'assimp.c' : 'assimp_absent.c')
lib_deps += assimp_dep
private_packages += assimp_dep.found() ? ['assimp'] : []
