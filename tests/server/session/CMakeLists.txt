kinema_library(test_host
  SOURCES manual_executor.cc test_host.cc
  PUBLIC kinema::session kinema::store kinema::test_support)

kinema_test(session
  SOURCES host_test.cc play_test.cc scheduler_test.cc session_test.cc
  LINK kinema::test_host)
