kinema_library(test_support
  SOURCES files.cc matchers.cc
  PUBLIC kinema::base GTest::gtest)

kinema_library(test_scenes
  SOURCES scenes.cc
  PUBLIC kinema::engine kinema::test_support
  PRIVATE kinema::scene kinema::wire)
