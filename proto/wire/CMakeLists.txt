find_package(zstd CONFIG REQUIRED)

kinema_library(wire
  SOURCES asset_names.cc compact_nodes.cc compression.cc error_detail.cc
  PUBLIC kinema::messages absl::status absl::statusor
  PRIVATE absl::strings absl::cord OpenSSL::Crypto zstd::libzstd_shared)
