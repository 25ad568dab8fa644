kinema_library(rig
  SOURCES bone_capsules.cc clip.cc clip_matching.cc clip_sampling.cc file_space.cc kinematics.cc marker_take.cc
          clip_part.cc
          coarse_rig.cc
          dual_quaternions.cc
          dual_skinning.cc
          footwork.cc
          gaits.cc
          ik_chain.cc
          ik_geometric.cc
          ik_jacobian.cc
          ik_pole.cc
          ik_solver.cc
          joint_freedom.cc
          pose.cc posed_vertices.cc rest_mesh.cc skinning.cc
          pose_blending.cc
          root_joint.cc
          root_travel.cc
  PUBLIC kinema::base kinema::geometry kinema::motion)
