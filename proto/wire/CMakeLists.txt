kinema_library(wire
  SOURCES asset_names.cc error_detail.cc
  PUBLIC kinema::messages absl::status
  PRIVATE absl::strings absl::cord OpenSSL::Crypto)
