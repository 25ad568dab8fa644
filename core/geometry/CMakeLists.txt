kinema_library(geometry
  SOURCES bounding_tree.cc mesh.cc sampling.cc shape.cc surface.cc sweep.cc
  PUBLIC kinema::base)
