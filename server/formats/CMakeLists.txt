find_package(TinyGLTF CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(tinyxml2 CONFIG REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

kinema_library(formats
  SOURCES
    c3d.cc filter_program.cc markers.cc phonemes.cc pixels.cc trc.cc
    bvh.cc image.cc model_file.cc mtl.cc obj.cc polygon.cc reading.cc robot.cc stl.cc words.cc
    gltf/accessors.cc gltf/clips.cc gltf/container.cc gltf/document.cc gltf/materials.cc
    gltf/primitives.cc gltf/scene.cc gltf/schema.cc
    urdf/elements.cc urdf/geometry.cc urdf/links.cc urdf/tree.cc urdf/xml.cc
  PUBLIC kinema::base kinema::geometry kinema::rig
  PRIVATE absl::cleanup absl::strings nlohmann_json::nlohmann_json PkgConfig::STB TinyGLTF::TinyGLTF
    tinyxml2::tinyxml2)
