kinema_test(deform
  SOURCES cage_test.cc implicit_test.cc morph_test.cc plant_test.cc shaped.cc stack_test.cc surface_test.cc warp_test.cc
  LINK kinema::deform kinema::test_rigid_scene)

kinema_test(deform_physics
  LABEL physics
  SOURCES collider_test.cc shaped.cc
  LINK kinema::deform kinema::test_rigid_scene)
