kinema_library(test_support
  SOURCES files.cc matchers.cc
  PUBLIC kinema::base GTest::gtest)
