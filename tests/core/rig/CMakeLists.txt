find_package(Eigen3 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(TinyGLTF CONFIG REQUIRED)

# The benchmarks use these too.
kinema_library(test_rigs
  SOURCES figures.cc gltf_writer.cc random_rigs.cc twins.cc
  PUBLIC kinema::rig
  PRIVATE Eigen3::Eigen TinyGLTF::TinyGLTF)

kinema_test(rig
  SOURCES bone_capsules_test.cc clip_test.cc kinematics_test.cc vertices_test.cc
  LINK kinema::test_rigs hwy::hwy)

kinema_test(character
  SOURCES bad_input_test.cc character_test.cc conformance_test.cc playback_test.cc
  LINK kinema::test_rigs kinema::test_scenes nlohmann_json::nlohmann_json)
