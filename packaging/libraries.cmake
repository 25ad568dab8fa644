# The component `development`: Kinema::sdk and Kinema::core, for find_package.
include(CMakePackageConfigHelpers)

set(public_libraries sdk)
if(KINEMA_CORE)
  list(APPEND public_libraries core)
endif()
list(TRANSFORM public_libraries PREPEND kinema_public_ OUTPUT_VARIABLE exported)

# Static libraries bring all that they link, which is exported under names that promise nothing.
set(unvisited ${exported})
while(unvisited)
  list(POP_FRONT unvisited target)
  get_target_property(links ${target} INTERFACE_LINK_LIBRARIES)
  string(REGEX MATCHALL "kinema(::|_)[a-z_]+" links "${links}")
  list(TRANSFORM links REPLACE "::" "_")
  foreach(link IN LISTS links)
    if(NOT link IN_LIST exported)
      list(APPEND exported ${link})
      list(APPEND unvisited ${link})
      string(REPLACE kinema_ detail_ name ${link})
      set_target_properties(${link} PROPERTIES EXPORT_NAME ${name})
      add_dependencies(kinema_installed ${link})
    endif()
  endforeach()
endwhile()

install(TARGETS ${exported} EXPORT KinemaTargets
  ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/kinema COMPONENT development
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${KINEMA_PUBLIC_INCLUDE_DIR}/kinema ${PROJECT_BINARY_DIR}/generated/kinema
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT development
  FILES_MATCHING PATTERN *.h PATTERN *.grpc.pb.h EXCLUDE)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Kinema)
configure_file(${PROJECT_SOURCE_DIR}/cmake/KinemaConfig.cmake.in KinemaConfig.cmake @ONLY)
write_basic_package_version_file(KinemaConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT KinemaTargets NAMESPACE Kinema:: DESTINATION ${config_dir} COMPONENT development)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/KinemaConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/KinemaConfigVersion.cmake
  DESTINATION ${config_dir} COMPONENT development)
