find_package(Qhull CONFIG REQUIRED)

kinema_library(geometry
  SOURCES
    bounding_tree.cc
    compound.cc
    confined_routes.cc
    connected_mesh.cc
    convex_hull.cc
    convex_parts.cc
    cube_cases.cc
    even_mesh.cc
    geodesic.cc
    height_field.cc
    iso_surface.cc
    mass.cc
    mesh.cc
    mesh_pieces.cc
    mesh_region.cc
    moments.cc
    nearest_element.cc
    noise.cc
    overhang.cc
    sampling.cc
    shape.cc
    spatial_order.cc
    surface.cc
    surface_motion.cc
    surface_route.cc
    sweep.cc
    tessellation.cc
    weld.cc
  PUBLIC kinema::base absl::inlined_vector
  PRIVATE Qhull::qhull_r)
