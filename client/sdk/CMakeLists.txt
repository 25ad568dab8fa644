kinema_library(sdk
  SOURCES client.cc client_streams.cc driver.cc private_server.cc scene_files.cc
          internal/channel.cc internal/keeper.cc internal/retry.cc internal/sent_text.cc internal/unicode.cc
  PUBLIC kinema::decoder kinema::messages absl::status absl::statusor
  PRIVATE kinema::stubs kinema::wire absl::strings fmt::fmt)

# Apart, for Kinema::core, which has no use for gRPC.
kinema_library(decoder
  SOURCES frame_decoder.cc
  PUBLIC kinema::messages absl::status
  PRIVATE kinema::wire fmt::fmt)
