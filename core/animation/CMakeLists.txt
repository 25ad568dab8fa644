kinema_library(animation
  SOURCES
    animation_system.cc
    camera.cc
    character.cc
    constraints.cc
    joint_solids.cc
    light.cc
    playback.cc
    squash_and_stretch.cc
    sightline.cc
  PUBLIC kinema::rig kinema::world)
