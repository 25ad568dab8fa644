find_package(PostgreSQL REQUIRED)
find_package(SQLite3 REQUIRED)

kinema_library(store
  SOURCES asset_store.cc data_folder.cc database.cc pins.cc sqlite_store.cc
          postgres/blobs.cc postgres/changes.cc postgres/connection.cc postgres/link.cc postgres/open.cc
          postgres/records.cc postgres/roster.cc
  PUBLIC kinema::base kinema::messages absl::cord
  PRIVATE kinema::wire absl::cleanup PostgreSQL::PostgreSQL SQLite::SQLite3)
