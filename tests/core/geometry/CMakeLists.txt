kinema_test(geometry SOURCES sampling_test.cc sweep_test.cc LINK kinema::geometry)
