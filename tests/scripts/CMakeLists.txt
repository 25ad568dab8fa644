find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME Scripts COMMAND Python3::Interpreter -B -m unittest discover ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(Scripts PROPERTIES LABELS end_to_end)
