find_package(nlohmann_json CONFIG REQUIRED)

add_executable(kinema_write_schema main.cc scene_schema.cc)
# It runs once, for less time than optimising it would take.
target_compile_options(kinema_write_schema PRIVATE ${KINEMA_WARNINGS} -O0)
target_link_libraries(kinema_write_schema PRIVATE kinema::text absl::strings nlohmann_json::nlohmann_json)

set(schema ${PROJECT_BINARY_DIR}/share/kinema/scene.schema.json)
file(GLOB protos CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/kinema/v1/*.proto)
add_custom_command(
  OUTPUT ${schema}
  BYPRODUCTS scene.binpb
  COMMAND protobuf::protoc -I${PROJECT_SOURCE_DIR}/proto --include_imports --include_source_info
          --descriptor_set_out=scene.binpb kinema/v1/scene.proto
  COMMAND kinema_write_schema scene.binpb ${schema}
  DEPENDS kinema_write_schema ${protos}
  COMMENT "Writing the JSON Schema of scenes"
  VERBATIM)
add_custom_target(kinema_schema DEPENDS ${schema})
install(FILES ${schema} DESTINATION ${data_dir} COMPONENT programs)
