kinema_test(agents
  SOURCES kernel_test.cc mind_test.cc refusal_test.cc
  LINK kinema::agents kinema::test_rigid_scene hwy::hwy)

kinema_test(agents_physics
  LABEL physics
  SOURCES crowd_test.cc flock_test.cc route_test.cc
  LINK kinema::agents kinema::test_rigid_scene)

kinema_test(agents_long
  LABEL long
  SOURCES validation_test.cc
  LINK kinema::agents kinema::test_rigid_scene)
