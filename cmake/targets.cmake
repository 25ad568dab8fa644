# Most of a file's compile time goes to its headers, so a target's files are compiled in batches.
# Names in their unnamed namespaces must therefore differ.
function(kinema_batch target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${KINEMA_UNITY} UNITY_BUILD_BATCH_SIZE 10)
  foreach(source IN LISTS ARGN)
    # A macro that configures a header, as Highway's do, must come before its first inclusion.
    file(STRINGS ${source} macros REGEX "^#define" LIMIT_COUNT 1)
    if(macros)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
    # Unoptimised and for every target, Clang takes minutes over a file of kernels.
    if(KINEMA_FUZZ AND macros MATCHES HWY_TARGET_INCLUDE AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
      set_source_files_properties(${source} PROPERTIES
        COMPILE_OPTIONS "-O1;-march=haswell;-maes;-DHWY_COMPILE_ONLY_STATIC")
    endif()
  endforeach()
endfunction()

# kinema_library(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...]) makes kinema_NAME and kinema::NAME.
function(kinema_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(kinema_${name} STATIC ${arg_SOURCES})
  kinema_batch(kinema_${name} ${arg_SOURCES})
  add_library(kinema::${name} ALIAS kinema_${name})
  target_include_directories(kinema_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_options(kinema_${name} PRIVATE ${KINEMA_WARNINGS})
  target_link_libraries(kinema_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# kinema_program(NAME SOURCES ... LINK ...) makes a program in bin/.
function(kinema_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  target_compile_options(${name} PRIVATE ${KINEMA_WARNINGS})
  target_compile_definitions(${name} PRIVATE KINEMA_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# kinema_test(NAME SOURCES ... LINK ... [LABEL unit|physics|end_to_end|long]) makes NAME_test, a
# GoogleTest program that runs in the project's root. The target LABEL_tests builds all of one label.
function(kinema_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL" "SOURCES;LINK")
  if(NOT arg_LABEL)
    set(arg_LABEL unit)
  endif()
  add_executable(${name}_test ${arg_SOURCES})
  kinema_batch(${name}_test ${arg_SOURCES})
  # Tests spend their time in the libraries, and compile in a third of the time unoptimised.
  target_compile_options(${name}_test PRIVATE ${KINEMA_WARNINGS} -O0)
  target_link_libraries(${name}_test PRIVATE ${arg_LINK} kinema::test_support GTest::gmock_main)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  add_dependencies(${arg_LABEL}_tests ${name}_test)
  if(KINEMA_SANITIZE)
    # Starting a sanitized program takes longer than most of its tests, so each runs whole.
    add_test(NAME ${name} COMMAND ${name}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES LABELS ${arg_LABEL} TIMEOUT 1200)
    return()
  endif()
  gtest_discover_tests(${name}_test
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60
    NO_PRETTY_VALUES
    PROPERTIES LABELS ${arg_LABEL} TIMEOUT 600)
endfunction()
