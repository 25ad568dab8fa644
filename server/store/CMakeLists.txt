find_package(SQLite3 REQUIRED)

kinema_library(store
  SOURCES asset_store.cc data_folder.cc database.cc pins.cc sqlite_store.cc
  PUBLIC kinema::base kinema::messages absl::cord
  PRIVATE kinema::wire SQLite::SQLite3)
