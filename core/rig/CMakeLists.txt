kinema_library(rig
  SOURCES kinematics.cc pose.cc posed_vertices.cc rest_mesh.cc skinning.cc
  PUBLIC kinema::base kinema::geometry kinema::motion)
