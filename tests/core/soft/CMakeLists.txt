kinema_test(soft
  SOURCES
    body_test.cc
    cloth_contact_test.cc
    coupling_test.cc
    draping_test.cc
    fabric_test.cc
    kernel_test.cc strips_test.cc
    load_test.cc
    network_test.cc
    pin_test.cc
    refusal_test.cc
    strand_test.cc
  LINK kinema::soft kinema::test_rigid_scene hwy::hwy)

kinema_test(soft_long
  LABEL long
  SOURCES long_test.cc
  LINK kinema::test_rigid_scene)
