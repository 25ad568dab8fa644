kinema_test(world SOURCES node_tree_test.cc tracks_test.cc world_test.cc LINK kinema::test_scenes)
