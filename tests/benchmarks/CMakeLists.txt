find_package(benchmark CONFIG REQUIRED)

kinema_program(kinema_benchmarks
  SOURCES agents.cc cloth.cc deformers.cc figures.cc fluids.cc ik.cc ik_arm.cc main.cc memory_loop.cc particles.cc
          penetration.cc pile.cc rigid.cc skeletons.cc skinning.cc workload.cc
  LINK kinema::test_rigs kinema::test_scenes absl::flags absl::flags_parse benchmark::benchmark)
set_target_properties(kinema_benchmarks PROPERTIES EXCLUDE_FROM_ALL ON)

kinema_program(kinema_service_benchmarks
  SOURCES pile.cc service/bench.cc service/cluster.cc service/main.cc service/memory.cc service/stepping.cc
          service/streams.cc
  LINK kinema::test_cluster gRPC::grpc++)
kinema_batch(kinema_service_benchmarks)
set_target_properties(kinema_service_benchmarks PROPERTIES EXCLUDE_FROM_ALL ON)

find_library(KINEMA_KDL orocos-kdl)
find_path(KINEMA_KDL_HEADERS kdl/chainiksolverpos_lma.hpp)
if(KINEMA_KDL AND KINEMA_KDL_HEADERS)
  find_package(Eigen3 CONFIG REQUIRED)
  target_sources(kinema_benchmarks PRIVATE ik_kdl.cc)
  target_include_directories(kinema_benchmarks SYSTEM PRIVATE ${KINEMA_KDL_HEADERS})
  target_link_libraries(kinema_benchmarks PRIVATE ${KINEMA_KDL} Eigen3::Eigen)
endif()
