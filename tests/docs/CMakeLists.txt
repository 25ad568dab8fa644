add_dependencies(end_to_end_tests kinema kinema-import kinema-server)
add_dependencies(long_tests kinema kinema-import kinema-server)

# tests/python has found the Python with Debian's modules.
function(kinema_docs_test name label)
  add_test(NAME Docs.${name}
    COMMAND ${KINEMA_CLIENT_PYTHON} -B -m pytest ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Docs.${name} PROPERTIES
    LABELS ${label}
    TIMEOUT 1200
    ENVIRONMENT KINEMA_BUILD_DIR=${PROJECT_BINARY_DIR})
endfunction()

kinema_docs_test(examples end_to_end test_examples.py -m "not long")
kinema_docs_test(links end_to_end test_links.py -m "not installed")
kinema_docs_test(names end_to_end test_names.py)
kinema_docs_test(reference end_to_end test_reference.py -m "not long")
kinema_docs_test(defaults long test_reference.py -m long)
if(KINEMA_INSTALL)
  kinema_docs_test(installed end_to_end test_links.py -m installed)
  set_tests_properties(Docs.installed PROPERTIES RESOURCE_LOCK install)
  kinema_docs_test(cpp long test_cpp.py)
endif()
# Contact sheets need the viewer.
if(KINEMA_VIEWER)
  add_dependencies(long_tests viewer)
  kinema_docs_test(slow_examples long test_examples.py -m long)
endif()
