find_package(Eigen3 CONFIG REQUIRED)

kinema_test(camera
  SOURCES camera_test.cc dual_skinning_test.cc dual_twin.cc
  LINK kinema::test_rigs kinema::test_scenes Eigen3::Eigen hwy::hwy)
