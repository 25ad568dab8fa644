foreach(name json txtpb yaml)
  kinema_fuzzer(${name} SOURCES scene_text.cc LINK kinema::base kinema::text kinema::wire)
endforeach()
