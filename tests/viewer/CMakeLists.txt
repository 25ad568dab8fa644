add_dependencies(end_to_end_tests viewer kinema-server kinema)

foreach(name access bulk cameras contact_sheet drawables handling page reference_models reload skinning)
  add_test(NAME viewer.${name}
    COMMAND ${PROJECT_SOURCE_DIR}/client/viewer/node_modules/.bin/tsx tests/viewer/${name}_test.mjs
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(viewer.${name} PROPERTIES
    LABELS end_to_end
    TIMEOUT 900
    PROCESSORS 2  # Chromium draws in software.
    SKIP_RETURN_CODE 77
    ENVIRONMENT KINEMA_BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()
