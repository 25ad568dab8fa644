kinema_library(rig
  SOURCES bone_capsules.cc clip.cc clip_matching.cc clip_sampling.cc file_space.cc kinematics.cc
          clip_part.cc
          dual_quaternions.cc
          dual_skinning.cc
          footwork.cc
          gaits.cc
          pose.cc posed_vertices.cc rest_mesh.cc skinning.cc
          pose_blending.cc
          root_joint.cc
          root_travel.cc
  PUBLIC kinema::base kinema::geometry kinema::motion)
