kinema_library(sdk
  SOURCES client.cc client_streams.cc driver.cc frame_decoder.cc private_server.cc scene_files.cc
          internal/channel.cc internal/keeper.cc internal/retry.cc internal/sent_text.cc internal/unicode.cc
  PUBLIC kinema::messages absl::status absl::statusor
  PRIVATE kinema::stubs kinema::wire absl::strings fmt::fmt)
