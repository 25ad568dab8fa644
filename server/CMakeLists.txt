add_subdirectory(formats)
add_subdirectory(text)
add_subdirectory(scene)
add_subdirectory(store)
add_subdirectory(session)
add_subdirectory(stream)
add_subdirectory(rpc)

kinema_program(kinema-server SOURCES main.cc LINK kinema::rpc CLI11::CLI11 spdlog::spdlog)
