set(out ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${out}/stored.pb.cc ${out}/stored.pb.h
  COMMAND protobuf::protoc -I${CMAKE_CURRENT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/proto --cpp_out=${out} stored.proto
  DEPENDS stored.proto
  COMMENT "Generating the stored records' messages")
add_library(kinema_stored STATIC ${out}/stored.pb.cc)
target_link_libraries(kinema_stored PUBLIC kinema::messages)

kinema_library(history
  SOURCES archive.cc course.cc cursor.cc history.cc memory_budget.cc replay.cc timeline.cc workshop.cc
  PUBLIC kinema::scene kinema::store kinema::stream kinema_stored)
