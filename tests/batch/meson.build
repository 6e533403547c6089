test_sources += files('episode_test.c', 'fleet.c', 'physics_test.c', 'refusal_test.c', 'sameness_test.c')
test_sources += files('rough.c', 'variation_test.c', 'whole_body_test.c')
