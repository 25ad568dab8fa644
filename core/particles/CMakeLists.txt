kinema_library(particles
  SOURCES particle_system.cc
  PUBLIC kinema::world)
