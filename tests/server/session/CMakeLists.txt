find_package(SQLite3 REQUIRED)

kinema_library(test_host
  SOURCES manual_executor.cc test_host.cc
  PUBLIC kinema::session kinema::store kinema::test_support)

kinema_test(session
  SOURCES host_test.cc play_test.cc scheduler_test.cc session_test.cc
  LINK kinema::test_host)

kinema_test(session_bodies
  SOURCES bodies_test.cc query_test.cc
  LINK kinema::test_host)

kinema_test(session_history
  SOURCES batch_test.cc deletion_test.cc durability_test.cc limits_test.cc random_history_test.cc saving_test.cc
          seek_test.cc tools_test.cc
  LINK kinema::test_host kinema::test_scenes SQLite::SQLite3)
if(KINEMA_SANITIZE)
  # It is among the longest and is listed late, so it starts first.
  set_tests_properties(session_history PROPERTIES COST 1000)
endif()
