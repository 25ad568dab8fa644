kinema_test(base SOURCES quad_test.cc crew_test.cc math_test.cc names_test.cc parallel_test.cc snapshot_test.cc LINK kinema::base)
