set(schemas
  agents articulation camera capture constraint deform event face field figure fluid frame history ik joint mind motion
  nature particles path query resource rig rigid scene service session shape soft source step values)

set(out ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${out})
list(TRANSFORM schemas REPLACE "(.+)" "${CMAKE_CURRENT_SOURCE_DIR}/kinema/v1/\\1.proto" OUTPUT_VARIABLE inputs)
list(TRANSFORM schemas REPLACE "(.+)" "${out}/kinema/v1/\\1.pb.cc" OUTPUT_VARIABLE sources)
list(TRANSFORM schemas REPLACE "(.+)" "${out}/kinema/v1/\\1.pb.h" OUTPUT_VARIABLE headers)
set(stub ${out}/kinema/v1/service.grpc.pb)

add_custom_command(
  OUTPUT ${sources} ${headers} ${stub}.cc ${stub}.h
  COMMAND protobuf::protoc -I${CMAKE_CURRENT_SOURCE_DIR} --cpp_out=${out} ${inputs}
  COMMAND protobuf::protoc -I${CMAKE_CURRENT_SOURCE_DIR} --grpc_out=${out}
          --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>
          ${CMAKE_CURRENT_SOURCE_DIR}/kinema/v1/service.proto
  DEPENDS ${inputs}
  COMMENT "Generating the protobuf and gRPC sources")

# The messages alone, for code that has no use for gRPC.
add_library(kinema_messages STATIC ${sources})
add_library(kinema::messages ALIAS kinema_messages)
target_include_directories(kinema_messages SYSTEM PUBLIC $<BUILD_INTERFACE:${out}>)
target_link_libraries(kinema_messages PUBLIC protobuf::libprotobuf)

add_library(kinema_stubs STATIC ${stub}.cc)
add_library(kinema::stubs ALIAS kinema_stubs)
target_link_libraries(kinema_stubs PUBLIC kinema_messages gRPC::grpc++)

add_subdirectory(wire)
