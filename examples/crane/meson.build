examples += {'crane': files('build.c', 'control.c', 'main.c', 'pilot.c')}
