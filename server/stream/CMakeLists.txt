kinema_library(stream
  SOURCES audience.cc draft.cc event_encoder.cc frame_encoder.cc grains.cc node_encoder.cc resources.cc
          watcher.cc
  PUBLIC kinema::engine kinema::wire absl::cord)
