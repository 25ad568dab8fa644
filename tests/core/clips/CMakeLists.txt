kinema_test(clips
  SOURCES gait_test.cc layer_test.cc refusal_test.cc root_motion_test.cc state_machine_test.cc
  LINK kinema::test_rigs kinema::test_scenes hwy::hwy)
