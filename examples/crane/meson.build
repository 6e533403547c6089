examples += {'crane': files('build.c', 'control.c', 'main.c', 'operator.c')}
