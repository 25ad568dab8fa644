kinema_library(session
  SOURCES batch.cc births.cc call.cc host.cc journal.cc naming.cc pacer.cc page.cc past.cc pump.cc
          query_desk.cc receipts.cc recorder.cc scheduler.cc session.cc session_calls.cc stage.cc
          step_turn.cc turns.cc
  PUBLIC kinema::history kinema::query Threads::Threads
  PRIVATE spdlog::spdlog)
