kinema_library(test_clients
  SOURCES grpc_client.cc http_client.cc
  PUBLIC kinema::rpc kinema::stubs kinema::test_support)

kinema_test(rpc
  SOURCES access_test.cc address_test.cc driver_test.cc grpc_test.cc request_parser_test.cc
          trailer_status_test.cc web_test.cc
  LINK kinema::sdk kinema::test_clients kinema_health)

kinema_test(server_program SOURCES program_test.cc LINK kinema::test_clients LABEL end_to_end)
target_compile_definitions(server_program_test PRIVATE KINEMA_SERVER="$<TARGET_FILE:kinema-server>")
add_dependencies(server_program_test kinema-server)
