kinema_test(figure
  SOURCES body_test.cc capture_test.cc face_test.cc figures.cc reach_test.cc retarget_test.cc walk_test.cc
  LINK kinema::figure kinema::test_rigid_scene absl::strings)
