find_package(glm CONFIG REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

kinema_library(footage
  SOURCES blend.cc files.cc footage.cc geometry.cc mesh.cc pieces.cc primitives.cc skinning.cc
          snapshot.cc soundness.cc
  PUBLIC kinema::sdk glm::glm fmt::fmt PkgConfig::STB)
