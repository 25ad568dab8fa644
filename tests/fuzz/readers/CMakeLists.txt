add_compile_options(-O1)

foreach(name bvh c3d gltf obj stl trc urdf)
  kinema_fuzzer(${name}
    SOURCES model_files.cc ${PROJECT_SOURCE_DIR}/tests/server/formats/soundness.cc
    LINK kinema::formats)
endforeach()
kinema_fuzzer(image SOURCES image.cc LINK kinema::formats)
foreach(name txtpb yaml)
  kinema_fuzzer(${name} SOURCES scene_text.cc LINK kinema::base kinema::text kinema::wire)
endforeach()
find_package(tinyxml2 CONFIG REQUIRED)
kinema_fuzzer(collada SOURCES collada.cc ${PROJECT_SOURCE_DIR}/client/import/collada_text.cc
  LINK absl::strings tinyxml2::tinyxml2)
kinema_fuzzer(ply SOURCES ply.cc ${PROJECT_SOURCE_DIR}/client/import/ply_layout.cc
  LINK absl::statusor absl::strings fmt::fmt)
