find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

set(share ${PROJECT_BINARY_DIR}/share)
set(outputs)
foreach(program IN LISTS programs)
  set(bash bash-completion/completions/${program})
  set(fish fish/vendor_completions.d/${program}.fish)
  set(zsh zsh/vendor-completions/_${program})
  set(page man/man1/${program}.1.gz)
  foreach(file ${bash} ${fish} ${zsh} ${page})
    list(APPEND outputs ${share}/${file})
    cmake_path(GET file PARENT_PATH folder)
    install(FILES ${share}/${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} COMPONENT programs)
  endforeach()
endforeach()

list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE program_files)
add_custom_command(
  OUTPUT ${outputs}
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generate.py ${PROJECT_VERSION} ${share}
          ${program_files}
  DEPENDS ${programs} completion.bash completion.py generate.py help_text.py man_page.py
  COMMENT "Writing the completion scripts and manual pages"
  VERBATIM)

set(pages ${CMAKE_CURRENT_BINARY_DIR}/pages)
file(GLOB_RECURSE documents CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
add_custom_command(
  OUTPUT ${pages}/README.md
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/copy_pages.py ${PROJECT_SOURCE_DIR} ${pages}
  DEPENDS copy_pages.py ${PROJECT_SOURCE_DIR}/README.md ${documents}
  COMMENT "Copying the manual"
  VERBATIM)
install(DIRECTORY ${pages}/ DESTINATION ${doc_dir} COMPONENT programs)

add_custom_target(kinema_manual DEPENDS ${outputs} ${pages}/README.md)
