kinema_library(engine
  SOURCES
    families.cc
    place_filter.cc
    search.cc
    solid_index.cc
    soundness.cc
    world.cc
  PUBLIC kinema::collision kinema::world
  PRIVATE kinema::agents kinema::animation kinema::deform kinema::fluid kinema::nature
          kinema::particles kinema::rigid kinema::soft)
