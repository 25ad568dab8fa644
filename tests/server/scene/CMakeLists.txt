kinema_test(scene
  SOURCES edit_test.cc message_test.cc refusal_test.cc
  LINK kinema::scene kinema::test_scenes kinema::wire)
