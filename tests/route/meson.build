test_sources += files(
  'bend_test.c',
  'car_test.c',
  'fit_test.c',
  'follower_test.c',
  'frame_test.c',
  'give_way_test.c',
  'route_test.c',
  'routes.c',
  'traffic_test.c',
)
