find_package(Boost 1.74 CONFIG REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)

set(out ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${out}/health.pb.cc ${out}/health.pb.h
  COMMAND protobuf::protoc -I${CMAKE_CURRENT_SOURCE_DIR} --cpp_out=${out} health.proto
  DEPENDS health.proto
  COMMENT "Generating the health service's messages")
add_library(kinema_health STATIC ${out}/health.pb.cc)
target_include_directories(kinema_health SYSTEM PUBLIC ${out})
target_link_libraries(kinema_health PUBLIC protobuf::libprotobuf)

kinema_library(rpc
  SOURCES
    access.cc address.cc grpc_server.cc grpc_web.cc methods.cc metrics.cc outbox.cc reactors.cc
    request_parser.cc server.cc service.cc tls.cc trailer_status.cc web_site.cc
    # These share a batch, and so the work on Boost.Asio.
    http_connection.cc http_server.cc
  PUBLIC kinema::session kinema::store
  PRIVATE kinema::cluster kinema::stubs kinema_health absl::synchronization Boost::headers gRPC::grpc++_reflection OpenSSL::SSL
          prometheus-cpp::core spdlog::spdlog)
target_compile_definitions(kinema_rpc PRIVATE KINEMA_VERSION="${PROJECT_VERSION}" BOOST_ASIO_NO_DEPRECATED)
# In a batch, GCC objects to a member whose type is local to the file.
set_source_files_properties(grpc_server.cc reactors.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
