kinema_library(fuzz_target SOURCES target.cc)
target_compile_options(kinema_fuzz_target PRIVATE -O0)
add_library(kinema_fuzz_entry OBJECT EXCLUDE_FROM_ALL entry.cc)
target_link_libraries(kinema_fuzz_entry PUBLIC kinema::fuzz_target)

if(KINEMA_FUZZ)
  add_custom_target(fuzzers)
  # The preset does not optimise, since most of the core is only passed through.
  foreach(library base formats geometry text wire)
    target_compile_options(kinema_${library} PRIVATE -O1)
  endforeach()
  target_compile_options(kinema_fuzz_entry PRIVATE -O1)
  foreach(library fuzz_entry fuzz_target messages stubs)
    target_compile_options(kinema_${library} PRIVATE -fno-sanitize=fuzzer-no-link,undefined)
  endforeach()
else()
  kinema_test(fuzz SOURCES replay_test.cc LINK kinema::fuzz_target)
endif()

# kinema_fuzzer(NAME SOURCES ... LINK ...), where one of the sources adds the target NAME (see
# target.h). In the fuzz preset it makes the program fuzzers/NAME; otherwise it joins fuzz_test.
function(kinema_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  list(TRANSFORM arg_SOURCES PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ REGEX "^[^/]")
  if(NOT KINEMA_FUZZ)
    target_sources(fuzz_test PRIVATE ${arg_SOURCES})
    target_link_libraries(fuzz_test PRIVATE ${arg_LINK})
    return()
  endif()
  add_executable(${name}_fuzzer ${arg_SOURCES})
  target_link_libraries(${name}_fuzzer PRIVATE kinema_fuzz_entry ${arg_LINK})
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  set_target_properties(${name}_fuzzer PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzzers)
  add_dependencies(fuzzers ${name}_fuzzer)
endfunction()

add_subdirectory(readers)
add_subdirectory(world)
