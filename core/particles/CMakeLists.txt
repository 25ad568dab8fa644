kinema_library(particles
  SOURCES births.cc emitter.cc flight.cc particle_state.cc particle_system.cc
  PUBLIC kinema::world)
