kinema_library(cluster
  SOURCES buffers.cc clerks.cc listing.cc locator.cc membership.cc peers.cc router.cc scatter.cc wire_fields.cc
  PUBLIC kinema::session gRPC::grpc++
  PRIVATE kinema::wire spdlog::spdlog)
