kinema_test(text
  SOURCES override_test.cc scene_text_test.cc
  LINK kinema::text kinema::wire)
