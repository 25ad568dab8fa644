kinema_library(animation
  SOURCES animation_system.cc
  PUBLIC kinema::world)
