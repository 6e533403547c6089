if host_machine.system() == 'linux'
  examples += {'drive': files(
    'calibrate.c', 'controls.c', 'figure.c', 'link.c', 'main.c', 'port.c', 'shutdown.c',
    'walking.c')}
endif
