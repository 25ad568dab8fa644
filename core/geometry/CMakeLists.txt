kinema_library(geometry
  SOURCES
    bounding_tree.cc
    confined_routes.cc
    connected_mesh.cc
    geodesic.cc
    mesh.cc
    sampling.cc
    shape.cc
    surface.cc
    surface_route.cc
    sweep.cc
    tessellation.cc
    weld.cc
  PUBLIC kinema::base absl::inlined_vector)
