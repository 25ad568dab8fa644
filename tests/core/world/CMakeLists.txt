kinema_test(world SOURCES driver_test.cc grab_test.cc node_tree_test.cc tracks_test.cc world_test.cc LINK kinema::test_scenes)
