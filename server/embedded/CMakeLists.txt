kinema_library(embedded
  SOURCES folder_library.cc simulation.cc
  PUBLIC kinema::messages absl::status absl::statusor
  PRIVATE kinema::query kinema::scene kinema::stream kinema::text kinema::wire)
