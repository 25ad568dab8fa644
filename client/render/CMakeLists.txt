find_package(embree 4 CONFIG QUIET)
if(NOT embree_FOUND)
  find_package(embree 3 CONFIG REQUIRED)
endif()

kinema_library(render
  SOURCES denoise.cc film.cc framing.cc grid.cc lights.cc media.cc path_tracer.cc picture_sink.cc
          prototype.cc reflection.cc renderer.cc solids.cc spot.cc texture.cc
  PUBLIC kinema::footage
  PRIVATE embree TBB::tbb)
target_compile_definitions(kinema_render PRIVATE KINEMA_EMBREE_VERSION=${embree_VERSION_MAJOR})
