kinema_library(test_support
  SOURCES crossings.cc files.cc matchers.cc
  PUBLIC kinema::base GTest::gtest)

kinema_library(test_scenes
  SOURCES scenes.cc
  PUBLIC kinema::engine kinema::test_support
  PRIVATE kinema::scene kinema::wire)
# In a batch, GCC objects to a member whose type is local to the file.
set_source_files_properties(scenes.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

kinema_library(test_process
  SOURCES postgres.cc process.cc
  PUBLIC kinema::test_support)
target_compile_options(kinema_test_process PRIVATE -O0)
