kinema_library(engine
  SOURCES
    families.cc
    place_filter.cc
    search.cc
    solid_index.cc
    world.cc
  PUBLIC kinema::collision kinema::world
  PRIVATE kinema::agents kinema::animation kinema::fluid kinema::particles kinema::rigid kinema::soft)
