kinema_test(fluid
  SOURCES grid_test.cc kernel_test.cc refusal_test.cc surface_test.cc
  LINK kinema::fluid kinema::test_rigid_scene hwy::hwy)

kinema_test(fluid_physics
  LABEL physics
  SOURCES cloud_test.cc coupling_test.cc gas_test.cc liquid_test.cc water_test.cc
  LINK kinema::test_rigid_scene)

kinema_test(fluid_long
  LABEL long
  SOURCES validation_test.cc
  LINK kinema::test_rigid_scene)
