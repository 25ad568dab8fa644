kinema_library(world
  SOURCES
    bodies.cc
    body_proxies.cc
    colliders.cc
    events.cc
    field_samples.cc
    force_fields.cc
    gravitation.cc
    grips.cc
    look.cc
    loose_body.cc
    model.cc
    node.cc
    node_tree.cc
    properties.cc
    schedule.cc
    state.cc
    supports.cc
    tracks.cc
  PUBLIC kinema::base kinema::geometry kinema::motion kinema::rig
  PRIVATE absl::cord absl::strings)
