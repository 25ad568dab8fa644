kinema_test(motion
  SOURCES
    euler_test.cc
    formula_test.cc
    keys_test.cc
    orientation_test.cc
    speed_test.cc
    spline_test.cc
    track_scenes_test.cc
  LINK kinema::motion kinema::test_scenes)
