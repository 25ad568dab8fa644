kinema_library(store
  SOURCES asset_folder.cc asset_store.cc
  PUBLIC kinema::base kinema::messages absl::cord
  PRIVATE kinema::wire)
