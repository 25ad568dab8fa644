kinema_library(animation
  SOURCES
    animation_system.cc
    character.cc
    constraints.cc
    joint_solids.cc
    playback.cc
    squash_and_stretch.cc
  PUBLIC kinema::rig kinema::world)
