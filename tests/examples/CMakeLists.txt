kinema_test(examples SOURCES determinism_test.cc LINK kinema::test_scenes LABEL end_to_end)

kinema_test(examples_at_length SOURCES determinism_test.cc LINK kinema::test_scenes LABEL long)
target_compile_definitions(examples_at_length_test PRIVATE KINEMA_AT_LENGTH)
