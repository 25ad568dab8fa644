kinema_library(animation
  SOURCES
    animation_system.cc
    camera.cc
    character.cc
    clip_player.cc
    gait_player.cc
    constraints.cc
    follow.cc
    joint_solids.cc
    light.cc
    layer.cc
    mixer.cc
    playback.cc
    state_machine.cc
    squash_and_stretch.cc
    sightline.cc
  PUBLIC kinema::rig kinema::world)
