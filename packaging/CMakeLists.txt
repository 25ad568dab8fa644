# What is installed, as the components `programs` and `development`, and a Debian package of each.
include(GNUInstallDirs)
set(data_dir ${CMAKE_INSTALL_DATADIR}/kinema)
set(doc_dir ${CMAKE_INSTALL_DATADIR}/doc/kinema)

add_custom_target(kinema_installed ALL)

include(libraries.cmake)
if(KINEMA_PROGRAMS)
  set(programs kinema kinema-import kinema-server)
  add_subdirectory(manual)
  add_subdirectory(schema)
  include(programs.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(debian)
  endif()
endif()
