system_folder = host_machine.system() == 'windows' ? 'windows' : 'posix'
lib_sources += files(system_folder / 'files.c')
if simulation
  lib_sources += files(system_folder / 'threads.c')
  lib_deps += dependency('threads')
endif
