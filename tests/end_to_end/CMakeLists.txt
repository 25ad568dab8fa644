find_package(nlohmann_json CONFIG REQUIRED)

kinema_test(end_to_end
  LABEL end_to_end
  SOURCES agents_test.cc bodies_test.cc file_commands_test.cc fluids_test.cc grpcurl_test.cc
          kinema_fixture.cc large_data_test.cc lifetime_test.cc process.cc reference_test.cc
          session_commands_test.cc view_test.cc
  LINK nlohmann_json::nlohmann_json fmt::fmt)
target_compile_definitions(end_to_end_test PRIVATE
  KINEMA_CLI="$<TARGET_FILE:kinema>" KINEMA_SERVER_PROGRAM="$<TARGET_FILE:kinema-server>")
add_dependencies(end_to_end_test kinema kinema-server)
