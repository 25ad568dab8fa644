kinema_test(stream SOURCES frame_test.cc watch_test.cc LINK kinema::test_host)
