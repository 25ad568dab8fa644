kinema_library(fuzz_world
  SOURCES damage.cc onlooker.cc random_scene.cc samples.cc schema.cc
  PUBLIC kinema::decoder kinema::fuzz_target kinema::query kinema::scene kinema::stream
  PRIVATE kinema::text kinema::wire absl::strings)
target_compile_options(kinema_fuzz_world PRIVATE -O0)

kinema_fuzzer(checkpoint SOURCES checkpoint_target.cc LINK kinema::fuzz_world)
kinema_fuzzer(compact SOURCES compact_target.cc LINK kinema::decoder kinema::wire)
kinema_fuzzer(scene SOURCES scene_target.cc LINK kinema::fuzz_world)
kinema_fuzzer(session SOURCES session_target.cc LINK kinema::fuzz_world kinema::history)

if(KINEMA_FUZZ)
  target_compile_options(kinema_fuzz_world PRIVATE -fno-sanitize=fuzzer-no-link,undefined)
endif()
