find_package(muparser CONFIG REQUIRED)

kinema_library(motion
  SOURCES curve.cc euler.cc formula.cc jump.cc keys.cc
  PUBLIC kinema::base
  PRIVATE absl::strings muparser::muparser)
