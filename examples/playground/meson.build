examples += {'playground': files('course.c', 'gun.c', 'main.c', 'ragdoll.c')}
