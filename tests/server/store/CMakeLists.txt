kinema_test(store
  SOURCES asset_store_test.cc lone_server.cc registry_test.cc sqlite_store_test.cc store_test.cc
  LINK kinema::store kinema::test_process kinema::wire)
