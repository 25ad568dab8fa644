find_package(nlohmann_json CONFIG REQUIRED)
find_package(tinyxml2 CONFIG REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
# Assimp's own CMake package names Draco's targets without finding them.
find_path(ASSIMP_INCLUDE_DIR assimp/scene.h REQUIRED)
find_library(ASSIMP_LIBRARY assimp REQUIRED)

kinema_library(import
  SOURCES clips.cc collada_text.cc convert.cc glb.cc images.cc materials.cc meshes.cc ply_layout.cc
          skin.cc source.cc surface.cc takes.cc tree.cc
  PUBLIC absl::statusor fmt::fmt
  PRIVATE absl::strings nlohmann_json::nlohmann_json PkgConfig::STB tinyxml2::tinyxml2 ${ASSIMP_LIBRARY})
target_include_directories(kinema_import SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR})

kinema_program(kinema-import SOURCES main.cc LINK kinema::import CLI11::CLI11)
