find_package(muparser CONFIG REQUIRED)

kinema_library(motion
  SOURCES
    arc_length.cc
    cubic_spans.cc
    curve.cc
    ease.cc
    euler.cc
    formula.cc
    jump.cc
    keys.cc
    lagrange.cc
    pace.cc
    spline.cc
  PUBLIC kinema::base
  PRIVATE absl::strings muparser::muparser)
