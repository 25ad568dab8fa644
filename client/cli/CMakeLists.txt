kinema_library(cli
  SOURCES arguments.cc browser.cc console.cc edit_command.cc frame_json.cc interruption.cc
          plain_text.cc progress_bar.cc requests.cc run_command.cc scene_commands.cc
          server_link.cc session_commands.cc view_command.cc watch_command.cc
  PUBLIC kinema::sdk
  PRIVATE CLI11::CLI11 absl::strings fmt::fmt Threads::Threads)

kinema_program(kinema SOURCES main.cc LINK kinema::cli)
install(TARGETS kinema)
