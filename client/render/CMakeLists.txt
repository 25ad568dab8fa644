find_package(embree 3 CONFIG REQUIRED)

kinema_library(render
  SOURCES denoise.cc film.cc framing.cc grid.cc lights.cc media.cc path_tracer.cc picture_sink.cc
          prototype.cc reflection.cc renderer.cc solids.cc spot.cc texture.cc
  PUBLIC kinema::footage
  PRIVATE embree TBB::tbb)
