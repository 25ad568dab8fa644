find_package(Eigen3 CONFIG REQUIRED)

kinema_library(figure
  SOURCES
    arm_planner.cc
    body_forces.cc
    footsteps.cc
    gait.cc
    humanoid.cc
    reach.cc
    rest_skin.cc
    retarget.cc
    roles.cc
    scenery.cc
    walk.cc
    body/auto_rig.cc
    body/body_space.cc
    body/muscles.cc
    capture/fitting.cc
    capture/tracking.cc
    capture/views.cc
    face/face.cc
    face/face_muscles.cc
    face/utterance.cc
    face/vocabulary.cc
  PUBLIC kinema::animation kinema::deform
  PRIVATE Eigen3::Eigen absl::strings)
