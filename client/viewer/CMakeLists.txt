find_program(KINEMA_NPM npm)
if(NOT KINEMA_NPM)
  message(FATAL_ERROR "The viewer needs npm. Install it, or configure with -DKINEMA_VIEWER=OFF.")
endif()

set(bundle ${PROJECT_BINARY_DIR}/share/kinema/viewer)
# npm writes this file last, so it stands for a finished install.
set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS public/* src/*.ts ${PROJECT_SOURCE_DIR}/proto/*.proto
  ${PROJECT_SOURCE_DIR}/examples/* ${PROJECT_SOURCE_DIR}/docs/gallery/*)

add_custom_command(
  OUTPUT ${installed}
  COMMAND ${KINEMA_NPM} ci --ignore-scripts --loglevel=error
  DEPENDS package-lock.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Installing the viewer's packages"
  VERBATIM)

add_custom_command(
  OUTPUT ${bundle}/index.html
  COMMAND ${KINEMA_NPM} run --silent build -- ${bundle}
  DEPENDS ${installed} ${sources} tools/bundle.ts tools/generate.ts
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the viewer"
  VERBATIM)

add_custom_target(viewer ALL DEPENDS ${bundle}/index.html)
