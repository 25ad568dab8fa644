set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(
  OUTPUT ${installed}
  COMMAND ${KINEMA_NPM} ci --silent --ignore-scripts
  DEPENDS package-lock.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)
add_custom_target(deploy_test ALL DEPENDS ${installed})
add_dependencies(end_to_end_tests deploy_test)

add_test(NAME deploy COMMAND node tests/deploy/manifests_test.mjs WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(deploy PROPERTIES
  LABELS end_to_end
  ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin")
