# A project that uses Kinema: an installed one, or with -DKINEMA_CHECKOUT=DIR its source.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(KINEMA_CHECKOUT)
  include(FetchContent)
  FetchContent_Declare(Kinema SOURCE_DIR ${KINEMA_CHECKOUT})
  FetchContent_MakeAvailable(Kinema)
else()
  find_package(Kinema 0.1 REQUIRED)
endif()

add_executable(in_process in_process.cc)
target_link_libraries(in_process PRIVATE Kinema::core)

add_executable(on_server on_server.cc)
target_link_libraries(on_server PRIVATE Kinema::sdk)
