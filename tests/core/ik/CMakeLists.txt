kinema_test(ik
  SOURCES bad_input_test.cc goal_test.cc joint_kind_test.cc motion_test.cc solver_test.cc
  LINK kinema::rig kinema::test_scenes)
