find_package(Eigen3 CONFIG REQUIRED)
# OpenSubdiv's own CMake package is broken in Debian 12.
find_library(KINEMA_OPENSUBDIV osdCPU REQUIRED)

kinema_library(deform
  SOURCES
    cage.cc
    cage_coordinates.cc
    control_points.cc
    deformed.cc
    fine_shapes.cc
    handles.cc
    kernels.cc
    lattice.cc
    patch.cc
    polyline.cc
    reshaper.cc
    shading.cc
    solid_state.cc
    sources.cc
    stack.cc
    warps.cc
    image/image_morph.cc
    image/picture.cc
    image/pixels.cc
    implicit/implicit.cc
    implicit/sampling.cc
    morph/closed_mesh.cc
    morph/curve_morph.cc
    morph/mesh_morph.cc
    morph/patch_map.cc
    morph/remeshing_morphs.cc
    morph/sphere_map.cc
    biharmonic.cc
    morph/relaxation.cc
    subdivision.cc
  PUBLIC kinema::world
  PRIVATE Eigen3::Eigen ${KINEMA_OPENSUBDIV})
