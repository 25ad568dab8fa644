// What a command line asks for.

#ifndef KINEMA_CLIENT_CLI_INVOCATION_H_
#define KINEMA_CLIENT_CLI_INVOCATION_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace kinema::cli {

// `NAME=VALUE`.
struct Assignment {
  std::string name;
  std::string value;
};

// What was given for each of the options in details.h.
using Details = std::map<std::string, std::vector<std::string>>;

// Each is empty unless it was on the command line.
struct Connection {
  std::string token, token_file;
  bool tls = false;
  std::string authority, certificate, key;
};

struct Invocation {
  absl::Status (*command)(const Invocation&) = nullptr;
  // Empty if neither --server nor KINEMA_SERVER names one.
  std::string server;
  Connection connection;
  std::optional<double> retry_seconds;
  std::optional<int> threads;

  // A command that takes a file or a session gets exactly one of the two.
  std::string file;
  std::string session;
  // For a new session; empty to let the server choose.
  std::string name;
  // A scene's fields, or for `edit` a session's properties.
  std::vector<Assignment> sets;

  bool in_memory = false;
  std::optional<double> expire_seconds;
  std::vector<Assignment> labels;

  // How far, or for `seek` and `fork` where to.
  std::optional<uint64_t> steps;
  std::optional<double> seconds;
  std::optional<double> every_seconds;
  std::optional<double> from_seconds;
  double speed = 1;

  bool json = false;
  bool events = false;
  std::vector<std::string> nodes;
  bool all_properties = false;
  std::vector<std::string> properties;

  bool every_frame = false;
  std::optional<uint64_t> frames;
  std::optional<uint64_t> from_step, to_step;
  // Each is 0 unless it was given.
  double rate = 0;
  double precision = 0;

  bool discard_future = false;
  std::optional<uint64_t> seed;
  std::string output;
  bool omit_history = false;
  bool control = false;
  bool link = false;

  std::vector<std::string> resets;
  std::vector<std::string> adds;
  std::vector<std::string> removes;
  bool with_children = false;
  std::vector<std::string> pushes;

  std::string question;
  Details details;

  std::string web;
  bool no_browser = false;
  bool reload = false, no_reload = false;
};

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_INVOCATION_H_
