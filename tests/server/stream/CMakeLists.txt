kinema_test(stream
  SOURCES compact_test.cc frame_test.cc pacing_test.cc watch_test.cc
  LINK kinema::sdk kinema::test_host)
