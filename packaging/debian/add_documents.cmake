# Gives each staged package the copyright file and changelog that Debian asks for.
foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER ${component} upper)
  set(folder "${CPACK_TEMPORARY_DIRECTORY}/${component}${CPACK_PACKAGING_INSTALL_PREFIX}")
  string(APPEND folder "/share/doc/${CPACK_DEBIAN_${upper}_PACKAGE_NAME}")
  file(COPY "${KINEMA_DEBIAN_SOURCE_DIR}/copyright" "${KINEMA_DEBIAN_BINARY_DIR}/changelog"
    DESTINATION "${folder}" NO_SOURCE_PERMISSIONS)
  execute_process(COMMAND gzip -9n "${folder}/changelog" COMMAND_ERROR_IS_FATAL ANY)
endforeach()
