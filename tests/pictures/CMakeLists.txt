add_dependencies(end_to_end_tests viewer kinema-server kinema)

foreach(name gltf importers render shapes tables)
  add_test(NAME pictures.${name}
    COMMAND ${PROJECT_SOURCE_DIR}/client/viewer/node_modules/.bin/tsx tests/pictures/${name}_test.mjs
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(pictures.${name} PROPERTIES
    LABELS end_to_end
    TIMEOUT 900
    SKIP_RETURN_CODE 77
    ENVIRONMENT KINEMA_BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()
set_tests_properties(pictures.importers PROPERTIES LABELS long)
