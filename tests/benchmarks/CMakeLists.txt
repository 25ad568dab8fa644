find_package(benchmark CONFIG REQUIRED)

kinema_program(kinema_benchmarks
  SOURCES main.cc memory_loop.cc particles.cc skeletons.cc skinning.cc workload.cc
  LINK kinema::test_rigs kinema::test_scenes absl::flags absl::flags_parse benchmark::benchmark)
set_target_properties(kinema_benchmarks PROPERTIES EXCLUDE_FROM_ALL ON)
