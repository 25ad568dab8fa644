add_library(kinema_rig INTERFACE)
add_library(kinema::rig ALIAS kinema_rig)
target_link_libraries(kinema_rig INTERFACE kinema::base kinema::geometry kinema::motion)
