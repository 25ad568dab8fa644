kinema_library(scene
  SOURCES
    camera_compiler.cc
    clip_choice.cc
    compile_context.cc
    constraint_compiler.cc
    curve_compiler.cc
    editor.cc
    field_compiler.cc
    follow_compiler.cc
    loader.cc
    message_check.cc
    node_compiler.cc
    pace_compiler.cc
    particle_compiler.cc
    play_compiler.cc
    property_list.cc
    rig_compiler.cc
    rig_source.cc
    scene_assets.cc
    shape_compiler.cc
    track_compiler.cc
    transition_compiler.cc
    values.cc
  PUBLIC kinema::engine kinema::messages
  PRIVATE kinema::animation kinema::formats kinema::particles kinema::text kinema::wire)
