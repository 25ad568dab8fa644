kinema_library(animation
  SOURCES
    animation_system.cc
    character.cc
    joint_solids.cc
    playback.cc
  PUBLIC kinema::rig kinema::world)
