kinema_library(cli
  SOURCES answer_json.cc answer_text.cc arguments.cc browser.cc console.cc conversion.cc
          credentials.cc detail_reader.cc details.cc edit_command.cc export_command.cc file_watch.cc
          frame_json.cc history_commands.cc interruption.cc json_writing.cc live_scene.cc
          picture_details.cc plain_text.cc
          progress_bar.cc query_command.cc reel.cc render_command.cc requests.cc run_command.cc
          scene_commands.cc server_commands.cc server_link.cc session_commands.cc stream_printer.cc
          text_layout.cc view_command.cc watch_command.cc
  PUBLIC kinema::sdk
  PRIVATE kinema::export kinema::render CLI11::CLI11 absl::strings fmt::fmt TBB::tbb Threads::Threads)

kinema_program(kinema SOURCES main.cc LINK kinema::cli)
add_dependencies(kinema kinema-import)
