if host_machine.system() == 'linux'
  examples += {'drive': files(
    'calibrate.c', 'controls.c', 'exits.c', 'figure.c', 'link.c', 'main.c', 'port.c', 'walking.c')}
endif
