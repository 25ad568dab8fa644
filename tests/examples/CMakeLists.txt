kinema_test(examples SOURCES determinism_test.cc LINK kinema::test_scenes LABEL end_to_end)

kinema_test(examples_at_length SOURCES determinism_test.cc LINK kinema::test_scenes LABEL long)
target_compile_definitions(examples_at_length_test PRIVATE KINEMA_AT_LENGTH)

# Its caps on address space leave no room for sanitizers.
if(KINEMA_SANITIZE)
  return()
endif()
# One program holds both the short tests and the long, so as to be compiled once.
set(sources capped.cc extremes_test.cc random_scenes_test.cc snapshots_test.cc)
add_executable(strange_worlds_test ${sources})
kinema_batch(strange_worlds_test ${sources})
target_compile_options(strange_worlds_test PRIVATE ${KINEMA_WARNINGS} -O0)
target_link_libraries(strange_worlds_test PRIVATE
  kinema::fuzz_world kinema::test_support kinema::wire absl::symbolize GTest::gtest_main)
set_target_properties(strange_worlds_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
set(labels end_to_end long)
set(filters -*AtLength* *AtLength*)
foreach(label filter IN ZIP_LISTS labels filters)
  add_dependencies(${label}_tests strange_worlds_test)
  gtest_discover_tests(strange_worlds_test
    TEST_FILTER ${filter}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60
    NO_PRETTY_VALUES
    PROPERTIES LABELS ${label} TIMEOUT 1800)
endforeach()
