# The component `programs`: the three programs, with their data, manual and systemd unit.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)

add_dependencies(kinema_installed ${programs} kinema_manual kinema_schema)
install(TARGETS ${programs})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION ${data_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/proto/kinema DESTINATION ${data_dir}/proto)
install(FILES ${PROJECT_SOURCE_DIR}/docker/haproxy.cfg DESTINATION ${doc_dir}/docker)

# Installs, in `folder`, a relative link to the folder of that name in the data folder.
function(kinema_install_link folder name)
  file(RELATIVE_PATH target /${folder} /${data_dir}/${name})
  string(MAKE_C_IDENTIFIER ${folder}/${name} staged)
  file(CREATE_LINK ${target} ${CMAKE_CURRENT_BINARY_DIR}/${staged} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${staged} DESTINATION ${folder} RENAME ${name})
endfunction()

# The manual links to these, as manual/copy_pages.py knows.
kinema_install_link(${doc_dir} examples)
kinema_install_link(${doc_dir} proto)

if(KINEMA_VIEWER)
  add_dependencies(kinema_installed viewer)
  # Where kinema-server looks for it.
  cmake_path(SET viewer_dir NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/kinema/viewer)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/kinema/viewer/ DESTINATION ${viewer_dir}
    REGEX /viewer/examples$ EXCLUDE)
  kinema_install_link(${viewer_dir} examples)
  set(modules ${PROJECT_SOURCE_DIR}/client/viewer/node_modules)
  install(FILES ${modules}/three/LICENSE DESTINATION ${doc_dir}/notices RENAME three)
  install(FILES ${modules}/fzstd/LICENSE DESTINATION ${doc_dir}/notices RENAME fzstd)
endif()

# The unit names the program in full, and the prefix is known only when installing.
install(CODE "
  set(bin_dir \"${CMAKE_INSTALL_BINDIR}\")
  cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
  cmake_path(ABSOLUTE_PATH bin_dir BASE_DIRECTORY \"\${prefix}\")
  configure_file(\"${CMAKE_CURRENT_SOURCE_DIR}/kinema-server.service.in\"
    \"${CMAKE_CURRENT_BINARY_DIR}/kinema-server.service\" @ONLY)")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/kinema-server.service DESTINATION lib/systemd/system)
