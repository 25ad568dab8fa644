find_package(nlohmann_json CONFIG REQUIRED)

kinema_test(formats
  SOURCES
    gltf_builder.cc models.cc soundness.cc
    bvh_test.cc damage_test.cc example_assets_test.cc gltf_animation_test.cc gltf_file_test.cc
    gltf_material_test.cc gltf_mesh_test.cc markers_test.cc obj_test.cc phonemes_test.cc pixels_test.cc
    reference_files_test.cc
  LINK kinema::formats absl::strings nlohmann_json::nlohmann_json)

kinema_test(robot_formats
  SOURCES models.cc soundness.cc stl_test.cc urdf_test.cc
  LINK kinema::formats absl::strings)
