kinema_library(rig
  SOURCES bone_capsules.cc clip.cc clip_matching.cc clip_sampling.cc file_space.cc kinematics.cc
          dual_quaternions.cc
          dual_skinning.cc
          pose.cc posed_vertices.cc rest_mesh.cc skinning.cc
  PUBLIC kinema::base kinema::geometry kinema::motion)
