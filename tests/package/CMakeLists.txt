kinema_test(simulation SOURCES simulation_test.cc LINK Kinema::core)

# Never built here: this gives the linter their compile commands.
file(GLOB public_headers ${PROJECT_SOURCE_DIR}/packaging/include/kinema/*.h)
set_source_files_properties(${public_headers} PROPERTIES LANGUAGE CXX INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR})
add_library(kinema_consumer OBJECT EXCLUDE_FROM_ALL consumer/in_process.cc consumer/on_server.cc ${public_headers})
target_link_libraries(kinema_consumer PRIVATE Kinema::core Kinema::sdk)

# The first Python on PATH need not be the one that has Debian's modules.
function(kinema_has_test_modules result python)
  execute_process(COMMAND ${python} -c "import jsonschema, yaml" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(KINEMA_TEST_PYTHON python3 VALIDATOR kinema_has_test_modules)
if(NOT KINEMA_TEST_PYTHON)
  message(FATAL_ERROR "The tests need Python's jsonschema and yaml: run scripts/setup --tests.")
endif()

add_dependencies(end_to_end_tests kinema_installed)
add_dependencies(long_tests kinema_installed)

function(kinema_package_test name label)
  add_test(NAME Package.${name}
    COMMAND ${KINEMA_TEST_PYTHON} -B -m unittest test_${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Package.${name} PROPERTIES
    LABELS ${label}
    TIMEOUT 1200
    ENVIRONMENT "KINEMA_BUILD_DIR=${PROJECT_BINARY_DIR};KINEMA_HAS_VIEWER=$<BOOL:${KINEMA_VIEWER}>"
    ${ARGN})
endfunction()

# With xz, compressing would take longer than all of these tests.
add_test(NAME Package.pack
  COMMAND ${CMAKE_CPACK_COMMAND} -B ${CMAKE_CURRENT_BINARY_DIR}/packages -D CPACK_DEBIAN_COMPRESSION_TYPE=gzip
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
# Installing writes the unit for its prefix in the build folder.
set_tests_properties(Package.pack PROPERTIES LABELS end_to_end FIXTURES_SETUP debs RESOURCE_LOCK install)

kinema_package_test(completion end_to_end)
kinema_package_test(deb end_to_end FIXTURES_REQUIRED debs)
kinema_package_test(install end_to_end RESOURCE_LOCK install)
kinema_package_test(schema end_to_end)
kinema_package_test(lintian long FIXTURES_REQUIRED debs)
kinema_package_test(subproject long PROCESSORS 2)
