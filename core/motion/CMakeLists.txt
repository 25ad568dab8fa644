find_package(Eigen3 CONFIG REQUIRED)
find_package(muparser CONFIG REQUIRED)

kinema_library(motion
  SOURCES
    angle_form.cc
    arc_length.cc
    cubic_spans.cc
    ease.cc
    euler.cc
    formula.cc
    frames.cc
    gimbal_lock.cc
    integrate.cc
    jump.cc
    keys.cc
    lagrange.cc
    pace.cc
    path.cc
    path_travel.cc
    rotation_curve.cc
    rotation_matrix.cc
    smoothing.cc
    spline.cc
  PUBLIC kinema::base kinema::geometry
  PRIVATE absl::strings Eigen3::Eigen muparser::muparser)
