kinema_library(nature
  SOURCES
    function_system.cc
    l_system.cc
    plant.cc
    sway.cc
    turtle.cc
  PUBLIC kinema::deform)
