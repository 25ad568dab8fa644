# The first Python on PATH need not be the one that has Debian's modules.
function(kinema_has_client_modules result python)
  execute_process(COMMAND ${python} -c "import google.protobuf, grpc, numpy, pytest"
    RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(KINEMA_CLIENT_PYTHON python3 HINTS /usr/bin VALIDATOR kinema_has_client_modules)
if(NOT KINEMA_CLIENT_PYTHON)
  message(FATAL_ERROR "The tests need Python's grpcio, NumPy and pytest: run scripts/setup --tests.")
endif()

add_dependencies(end_to_end_tests kinema kinema-server)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(file ${files})
  string(REGEX REPLACE "^test_(.*)\\.py$" "Python.\\1" name ${file})
  add_test(NAME ${name}
    COMMAND ${KINEMA_CLIENT_PYTHON} -B -m pytest ${file}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    LABELS end_to_end
    TIMEOUT 600
    ENVIRONMENT "KINEMA_PROGRAMS=$<TARGET_FILE_DIR:kinema-server>")
endforeach()
