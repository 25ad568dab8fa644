kinema_test(paths
  SOURCES curve_test.cc follow_test.cc frames_test.cc route_test.cc
  LINK kinema::geometry kinema::motion kinema::test_scenes)
