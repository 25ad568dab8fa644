kinema_test(sdk
  SOURCES client_test.cc frame_decoder_test.cc scene_files_test.cc
  LINK kinema::sdk kinema::stubs kinema::wire)

kinema_test(cli
  SOURCES arguments_test.cc file_watch_test.cc output_test.cc query_test.cc
  LINK kinema::cli absl::strings)

# These use the viewer's packages.
if(KINEMA_VIEWER)
  foreach(path import/blender import/collada import/fbx import/ply import/stl reload)
    string(REPLACE / . name client/${path})
    add_test(NAME ${name}
      COMMAND ${PROJECT_SOURCE_DIR}/client/viewer/node_modules/.bin/tsx tests/client/${path}_test.mjs
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES
      LABELS end_to_end
      TIMEOUT 900
      SKIP_RETURN_CODE 77
      ENVIRONMENT KINEMA_BUILD_DIR=${PROJECT_BINARY_DIR})
  endforeach()
  set_tests_properties(client.import.blender PROPERTIES LABELS long)
endif()
