find_package(nlohmann_json CONFIG REQUIRED)

kinema_library(test_programs
  SOURCES kinema_fixture.cc
  PUBLIC kinema::test_process nlohmann_json::nlohmann_json fmt::fmt GTest::gmock)
target_compile_options(kinema_test_programs PRIVATE -O0)
target_compile_definitions(kinema_test_programs PUBLIC
  KINEMA_CLI="$<TARGET_FILE:kinema>" KINEMA_SERVER_PROGRAM="$<TARGET_FILE:kinema-server>")
add_dependencies(kinema_test_programs kinema kinema-server)

kinema_test(end_to_end
  LABEL end_to_end
  SOURCES agents_test.cc bodies_test.cc file_commands_test.cc fluids_test.cc grpcurl_test.cc
          large_data_test.cc lifetime_test.cc reference_test.cc session_commands_test.cc view_test.cc
  LINK kinema::test_programs)

kinema_library(test_cluster
  SOURCES cluster.cc moves.cc name_server.cc
  PUBLIC kinema::sdk kinema::test_programs)
target_compile_options(kinema_test_cluster PRIVATE -O0)

kinema_test(cluster
  LABEL end_to_end
  SOURCES cluster_faults_test.cc cluster_test.cc
  LINK kinema::test_cluster kinema::wire)

kinema_test(keeping
  LABEL end_to_end
  SOURCES crash_test.cc history_commands_test.cc operation_test.cc stored_test.cc tls_test.cc
  LINK kinema::test_cluster kinema::wire)
