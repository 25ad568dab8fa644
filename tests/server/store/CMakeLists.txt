kinema_test(store SOURCES asset_store_test.cc sqlite_store_test.cc LINK kinema::store kinema::wire)
