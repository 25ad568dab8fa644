kinema_test(motion SOURCES euler_test.cc formula_test.cc keys_test.cc LINK kinema::motion)
