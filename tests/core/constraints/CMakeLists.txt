kinema_test(constraints SOURCES constraint_test.cc squash_test.cc LINK kinema::test_scenes)
