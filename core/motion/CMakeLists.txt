find_package(muparser CONFIG REQUIRED)

kinema_library(motion
  SOURCES
    arc_length.cc
    cubic_spans.cc
    ease.cc
    euler.cc
    formula.cc
    frames.cc
    jump.cc
    keys.cc
    lagrange.cc
    pace.cc
    path.cc
    path_travel.cc
    spline.cc
  PUBLIC kinema::base kinema::geometry
  PRIVATE absl::strings muparser::muparser)
