pkg_check_modules(libyaml REQUIRED IMPORTED_TARGET yaml-0.1)

kinema_library(text
  SOURCES document.cc encoding.cc message_reader.cc override.cc protobuf_text.cc scalars.cc
          scene_text.cc shorthands.cc source_map.cc syntax_error.cc
  PUBLIC kinema::messages absl::status absl::statusor
  PRIVATE kinema::base kinema::wire absl::strings absl::cord PkgConfig::libyaml)
