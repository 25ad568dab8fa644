#include "server/flags.h"

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <span>
#include <string_view>

#include "CLI/CLI.hpp"
#include "fmt/core.h"
#include "server/flag_list.h"

namespace kinema {
namespace {

constexpr int kWrongCall = 2;
constexpr const char* kIgnoreEnvironment = "--ignore-environment";

constexpr const char* kFooter =
    R"(Each flag has a variable that stands in for it, such as KINEMA_MAX_SESSIONS for --max-sessions.
A SIZE is like 500MB or 2GiB, and a TIME like 30s, 5m or 24h.
When it is ready it prints "web URL", any "token TOKEN" and then "grpc ADDRESS" on standard output.

Examples:
  kinema-server --data ~/kinema
      Serve this machine, with the viewer at http://127.0.0.1:8080/, and keep the sessions.
  kinema-server --listen 0.0.0.0:50051 --web 0.0.0.0:8080 --data /var/lib/kinema \
                --tls-cert server.pem --tls-key server.key
      Serve a network, to those who have the token that it prints.
  kinema-server --listen unix:/tmp/kinema.sock --web off --threads 2
      Serve a Unix socket alone.)";

// Three quarters of what the machine or the container has.
uint64_t UsableMemory() {
  uint64_t bytes =
      static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  for (const char* file : {"/sys/fs/cgroup/memory.max",
                           "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (uint64_t limit = 0; std::ifstream(file) >> limit)
      bytes = std::min(bytes, limit);
  }
  return bytes / 4 * 3;
}

rpc::Address AddressFlag(const std::string& flag, const std::string& text) {
  const absl::StatusOr<rpc::Address> address = rpc::Address::Parse(text);
  if (!address.ok())
    throw CLI::ValidationError(flag, std::string(address.status().message()));
  if (flag == "--web" && address->is_unix())
    throw CLI::ValidationError(flag, "browsers need HOST:PORT");
  return *address;
}

void AddServing(FlagList& add, Flags& flags) {
  rpc::ServerOptions& server = flags.server;
  server.listen = {.host = "127.0.0.1", .port = 50051};
  server.web = {.host = "127.0.0.1", .port = 8080};
  add.Value("--listen", "ADDRESS",
            "For gRPC: HOST:PORT or unix:PATH; port 0 takes a free one",
            [&](const std::string& text) {
              server.listen = AddressFlag("--listen", text);
            })
      ->default_str(server.listen.ToString());
  add.Value("--web", "ADDRESS",
            "For the viewer, gRPC-Web and metrics: HOST:PORT or off",
            [&](const std::string& text) {
              server.web = text == "off"
                               ? std::nullopt
                               : std::optional(AddressFlag("--web", text));
            })
      ->default_str(server.web->ToString());
  add.Count("--threads", "Threads for all sessions; 0 is one a core",
            server.threads, 0, 1024);
  add.Choice("--log-level", "LEVEL", "debug, info, warn, error or off",
             {"debug", "info", "warn", "error", "off"}, flags.log_level);
  add.Choice("--log-format", "FORMAT", "text or json", {"text", "json"},
             flags.log_format);
  add.Switch("--stop-on-eof",
             "Stop when standard input ends, as when its writer dies",
             flags.stop_on_eof);
  add.Time("--stop-timeout", "How long a stop waits for checkpoints",
           flags.stop_timeout);
}

void AddAccess(FlagList& add, rpc::ServerOptions& server) {
  rpc::AccessOptions& access = server.access;
  add.Group("Access");
  add.Token("--token", "The token that controls all sessions", access.token);
  add.Text("--token-file", "FILE", "Where that is read from, or made and kept",
           access.token_file);
  add.Token("--view-token", "A token that views all sessions",
            access.view_token);
  add.Switch("--insecure", "Take no token, on any address", access.insecure);
  CLI::Option* certificate =
      add.Text("--tls-cert", "FILE", "Speak TLS on both ports, with this chain",
               access.tls.certificate);
  CLI::Option* key =
      add.Text("--tls-key", "FILE", "Its private key", access.tls.key);
  certificate->needs(key);
  key->needs(certificate);
  add.Text("--client-ca", "FILE",
           "Take only clients whose certificate this has signed",
           access.tls.client_authority)
      ->needs(certificate);
  add.Names("--allow-host", "A host name by which browsers reach the web port",
            server.web_hosts);
}

void AddKeeping(FlagList& add, rpc::ServerOptions& server, bool& no_sync) {
  session::SessionLimits& session = server.limits.session;
  add.Group("Keeping sessions");
  add.Text("--data", "DIR", "Keep sessions and files here, not only in memory",
           server.data.folder);
  add.Switch(
      "--no-sync",
      "Do not wait for the disk: safe from a crash, not from a loss of power",
      no_sync);
  add.Time("--idle-time",
           "After this long unused, a stored session leaves memory",
           session.idle_time);
  add.Time("--checkpoint-interval", "The least stepping between checkpoints",
           session.checkpoint_interval);
  add.Time("--keep-uploads", "How long a file stays that no session uses",
           server.data.keep_uploads);
  add.Size("--max-data", "The database; 0 for what the disk has",
           server.data.max_bytes);
  add.Size("--max-history", "The checkpoints of a stored session",
           session.history_bytes);
  add.Size("--max-memory-history", "Those of a session in memory",
           session.memory_history_bytes);
  add.Size("--max-edit-log", "A session's edits; past it, the oldest steps go",
           session.edit_log_bytes);
}

void AddCluster(FlagList& add, rpc::ClusterOptions& cluster) {
  add.Group("Cluster");
  add.Text("--store", "URL",
           "Share sessions with other servers, in postgresql://HOST/DATABASE",
           cluster.store.url);
  add.Value("--advertise", "ADDRESS",
            "Where the others reach this one, if not at --listen",
            [&](const std::string& text) {
              cluster.advertise = AddressFlag("--advertise", text);
            });
  add.Time("--lease", "How long a silent server keeps its sessions",
           cluster.store.lease);
  add.Text("--peer-ca", "FILE", "Who signs the others' certificates",
           cluster.peer_authority);
  add.Text("--peer-name", "NAME", "The name in those, if not their address",
           cluster.peer_name);
}

void CheckCluster(const rpc::ServerOptions& server) {
  using std::chrono::hours, std::chrono::seconds;
  const store::postgres::Options& store = server.cluster.store;
  if (store.lease < seconds(1) || store.lease > hours(1))
    throw CLI::ValidationError("--lease", "must be from 1s to 1h");
  if (store.url.empty()) return;
  if (!store.url.starts_with("postgresql://") &&
      !store.url.starts_with("postgres://"))
    throw CLI::ValidationError("--store",
                               "takes a URL that starts with postgresql://; a "
                               "folder goes with --data");
  for (const auto& [given, flag] :
       {std::pair(!server.data.folder.empty(), "--data"),
        std::pair(!server.data.sync, "--no-sync"),
        std::pair(server.data.max_bytes != 0, "--max-data")}) {
    if (given)
      throw CLI::ValidationError(
          "--store", fmt::format("cannot go with {} or its variable", flag));
  }
}

void AddLimits(FlagList& add, rpc::ServerOptions& server) {
  session::HostLimits& limits = server.limits;
  limits.memory_bytes = UsableMemory();
  add.Group("Limits");
  add.Size("--max-request", "One request", server.max_request_bytes, 2e9);
  add.Size("--max-upload", "One uploaded file", server.uploads.max_asset_bytes);
  add.Size("--max-scene", "A scene, as text or as a message",
           limits.scene.text.bytes, 2e9);
  // Protobuf reads no message that is more than 100 deep.
  add.Count("--max-nesting", "How deep a scene's text may nest",
            limits.scene.text.nesting, 4, 90);
  add.Count("--max-values", "The values in a scene's text",
            limits.scene.text.values);
  add.Count("--max-nodes", "The nodes of a world", limits.scene.nodes);
  add.Count("--max-elements",
            "The particles, copies, cells or agents of a node",
            limits.scene.elements);
  add.Size("--max-session-memory", "What one world may claim",
           limits.scene.world_bytes);
  add.Size("--max-memory", "What all worlds and histories may claim",
           limits.memory_bytes);
  add.Count("--max-sessions", "Sessions, dormant ones too",
            limits.max_sessions);
  add.Count("--max-watchers", "The watchers of a session",
            limits.session.stream.max_watchers);
  add.Count("--max-readers", "The calls that read a session's history at once",
            limits.session.max_readers);
  add.Count("--max-waiting-calls", "The calls that wait for a session",
            limits.session.max_waiting_calls);
  add.Time("--stall-timeout",
           "How long a stream that loses nothing may go unread",
           limits.session.stream.stall_timeout);
}

// Of the ways to choose the token, one on the command line wins over a
// variable.
void SettleToken(std::span<char*> arguments, rpc::AccessOptions& access) {
  const auto given = [&](std::string_view flag) {
    return std::ranges::any_of(arguments, [&](std::string_view word) {
      return word.substr(0, word.find('=')) == flag;
    });
  };
  if (given("--token-file")) {
    if (given("--token"))
      throw CLI::ValidationError("--token", "cannot go with --token-file");
    access.token.clear();
  }
  const bool has_token = !access.token.empty() || !access.view_token.empty() ||
                         given("--token-file");
  if (access.insecure && has_token)
    throw CLI::ValidationError("--insecure", "cannot go with a token");
}

}  // namespace

std::optional<int> ParseFlags(int argc, char** argv, Flags& flags) {
  CLI::App app("Hosts Kinema's simulation sessions.", "kinema-server");
  app.footer(kFooter);
  app.get_formatter()->column_width(40);
  app.set_version_flag("--version", "kinema-server " KINEMA_VERSION);
  app.add_flag(kIgnoreEnvironment)->description("Take no flag from a variable");
  const std::span<char*> arguments(argv, argc);
  // CLI11's help would repeat every flag as its variable.
  const auto skips_variables = [](std::string_view word) {
    return word == kIgnoreEnvironment || word == "--help" || word == "-h";
  };
  FlagList add(app, std::ranges::none_of(arguments, skips_variables));
  rpc::ServerOptions& server = flags.server;
  bool no_sync = false;
  AddServing(add, flags);
  AddKeeping(add, server, no_sync);
  AddCluster(add, server.cluster);
  AddAccess(add, server);
  AddLimits(add, server);
  try {
    app.parse(argc, argv);
    SettleToken(arguments, server.access);
    server.data.sync = !no_sync;
    CheckCluster(server);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongCall;
  }
  server.cluster.store.keep_uploads = server.data.keep_uploads;
  server.uploads.unfinished_bytes =
      std::max(server.uploads.unfinished_bytes, server.uploads.max_asset_bytes);
  return std::nullopt;
}

}  // namespace kinema
