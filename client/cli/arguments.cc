#include "client/cli/arguments.h"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <string_view>
#include <utility>

#include "CLI/CLI.hpp"
#include "client/cli/commands.h"
#include "client/sdk/scene_files.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

constexpr const char* kServerVariable = "KINEMA_SERVER";
constexpr uint64_t kMostThreads = 1024;
// The last step that a session can reach.
constexpr uint64_t kMostSteps = uint64_t{1} << 53;

[[noreturn]] void Complain(const std::string& option, std::string_view wanted,
                           const std::string& text) {
  throw CLI::ValidationError(
      fmt::format("{} takes {}, not \"{}\"", option, wanted, text));
}

// CLI11's own conversion reads 010 as eight, and -1 as a vast count.
template <typename T>
std::optional<T> Number(std::string_view text) {
  T number{};
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    return std::nullopt;
  }
  return number;
}

void RequireSendable(const std::string& option, const std::string& text) {
  if (!sdk::IsSendable(text)) Complain(option, "UTF-8 text", text);
}

void RequireHostAndPort(const std::string& option, const std::string& text) {
  const size_t colon = text.rfind(':');
  if (colon == 0 || colon == std::string::npos ||
      text.find('/') != std::string::npos ||
      !Number<uint16_t>(text.substr(colon + 1))) {
    Complain(option, "HOST:PORT", text);
  }
}

void RequireServer(const std::string& option, const std::string& text) {
  if (!text.starts_with("unix:")) RequireHostAndPort(option, text);
}

// A quoted node name may hold an equals sign.
Assignment ParseAssignment(const std::string& option, const std::string& text) {
  RequireSendable(option, text);
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (quoted && text[i] == '\\') {
      ++i;
    } else if (text[i] == '"') {
      quoted = !quoted;
    } else if (text[i] == '=' && !quoted && i > 0) {
      return {text.substr(0, i), text.substr(i + 1)};
    }
  }
  Complain(option, "NAME=VALUE", text);
}

bool NamesFile(const std::string& text) {
  std::error_code error;
  const auto status = std::filesystem::status(text, error);
  return text == "-" || sdk::HasSceneSuffix(text) ||
         (exists(status) && !is_directory(status));
}

// Declares one command, and the options that fill in its Invocation.
class Command {
 public:
  using Take = std::function<void(const std::string&)>;

  Command(CLI::App& app, Invocation& call) : app_(app), call_(call) {}

  Command Add(const std::string& name, decltype(Invocation::command) command,
              const std::string& summary, const std::string& examples) const {
    CLI::App* app = app_.add_subcommand(name, summary);
    app->group("Commands")->footer("Examples:" + examples);
    app->preparse_callback(
        [&call = call_, command](size_t) { call.command = command; });
    return {*app, call_};
  }

  CLI::Option* Value(const std::string& option, const std::string& type,
                     const std::string& help, const Take& take) const {
    return app_.add_option_function<std::string>(option, take, help)
        ->type_name(type);
  }

  // A positional takes many values, and an option one each time it is given.
  CLI::Option* Values(const std::string& option, const std::string& type,
                      const std::string& help, const Take& take) const {
    const auto take_all = [take](const std::vector<std::string>& values) {
      for (const std::string& value : values) take(value);
    };
    return app_
        .add_option_function<std::vector<std::string>>(option, take_all, help)
        ->type_name(type)
        ->allow_extra_args(!option.starts_with('-'));
  }

  CLI::Option* Flag(const std::string& option, const std::string& help,
                    bool& flag) const {
    return app_.add_flag(option, flag, help);
  }

  CLI::Option* Name(const std::string& option, const std::string& type,
                    const std::string& help, std::string& name) const {
    return Value(option, type, help, [option, &name](const std::string& text) {
      if (text.empty()) Complain(option, "a name", text);
      RequireSendable(option, text);
      name = text;
    });
  }

  CLI::Option* Names(const std::string& option, const std::string& type,
                     const std::string& help,
                     std::vector<std::string>& names) const {
    return Values(option, type, help,
                  [option, &names](const std::string& text) {
                    RequireSendable(option, text);
                    names.push_back(text);
                  });
  }

  CLI::Option* Assignments(const std::string& option, const std::string& type,
                           const std::string& help) const {
    return Values(option, type, help,
                  [option, &call = call_](const std::string& text) {
                    call.sets.push_back(ParseAssignment(option, text));
                  });
  }

  template <typename T>
  CLI::Option* Count(const std::string& option, const std::string& help,
                     uint64_t least, uint64_t most,
                     std::optional<T>& count) const {
    return Value(option, "N", help, [=, &count](const std::string& text) {
      const std::optional<uint64_t> number = Number<uint64_t>(text);
      if (!number || *number < least || *number > most) {
        Complain(option,
                 fmt::format("a whole number from {} to {}", least, most),
                 text);
      }
      count = static_cast<T>(*number);
    });
  }

  CLI::Option* Seconds(const std::string& option, const std::string& help,
                       std::optional<double>& seconds) const {
    return Value(option, "S", help,
                 [option, &seconds](const std::string& text) {
                   seconds = Number<double>(text);
                   if (!seconds || !std::isfinite(*seconds) || *seconds < 0) {
                     Complain(option, "seconds, 0 or more", text);
                   }
                 });
  }

  void Server() const {
    Value("--server", "HOST:PORT", "The server; default $KINEMA_SERVER",
          [&call = call_](const std::string& text) {
            RequireServer("--server", text);
            call.server = text;
          });
  }

  void File() const {
    Value("FILE", "", "A scene, a glTF, BVH or OBJ file, or - for stdin",
          [&call = call_](const std::string& text) {
            if (text.empty()) Complain("FILE", "a path", text);
            call.file = text;
          })
        ->required();
    Overrides();
  }

  void Overrides() const {
    Assignments("--set", "FIELD=VALUE", "Change a field of the scene");
  }

  void Session() const {
    Name("SESSION", "", "The session's name", call_.session)->required();
  }

  void Amount(const std::string& otherwise) const {
    CLI::Option* steps =
        Count("--steps", "How many steps", 0, kMostSteps, call_.steps);
    Seconds("--time", "How many seconds; default " + otherwise, call_.seconds)
        ->excludes(steps);
  }

  CLI::Option* FrameOutput() const {
    Names("--node", "NAME", "Print only this node", call_.nodes);
    return Flag("--json", "Print a line of JSON for each frame", call_.json);
  }

  void Threads() const {
    Count("--threads", "Threads for a private server", 1, kMostThreads,
          call_.threads);
  }

  void Speed() const {
    Value("--speed", "X", "Seconds of world in each second; default 1",
          [&call = call_](const std::string& text) {
            call.speed = Number<double>(text).value_or(0);
            if (!std::isfinite(call.speed) || call.speed <= 0) {
              Complain("--speed", "a number above 0", text);
            }
          });
  }

  void NewName() const {
    Name("--name", "SESSION", "The session's name; default the file's",
         call_.name);
  }

 private:
  CLI::App& app_;
  Invocation& call_;
};

void AddFileCommands(const Command& root, Invocation& call) {
  const Command run = root.Add("run", Run, "Simulate a file and print it", R"(
  kinema run examples/fountain.yaml --time 2
  kinema run examples/assets/wave.bvh --time 3 --every 0.1 --json
  kinema run examples/drum.yaml --set rate=120 --set 'gravity=[0, -1.6, 0]')");
  run.File();
  run.Amount("1");
  run.Seconds("--every", "Print step 0 and a frame every S seconds",
              call.every_seconds);
  run.FrameOutput();
  run.Threads();

  const Command check =
      root.Add("check", Check, "Check a file without running it", R"(
  kinema check examples/fountain.yaml
  kinema check examples/assets/humanoid.glb)");
  check.File();

  const Command view =
      root.Add("view", View, "Play a file or a session in the browser", R"(
  kinema view examples/fountain.yaml
  kinema view examples/assets/wave.bvh --set wave.play.repeat=loop
  kinema view demo --server localhost:50051)");
  view.Value("FILE|SESSION", "", "A file if there is one, or else a session",
             [&call](const std::string& text) {
               (NamesFile(text) ? call.file : call.session) = text;
               RequireSendable("SESSION", call.session);
             })
      ->required();
  view.Overrides();
  view.NewName();
  view.Speed();
  view.Value("--web", "HOST:PORT", "Where the viewer is, or is to be, served",
             [&call](const std::string& text) {
               RequireHostAndPort("--web", text);
               call.web = text;
             });
  view.Flag("--no-browser", "Only print the address", call.no_browser);
  view.Threads();

  const Command create =
      root.Add("create", Create, "Start a session and print its name", R"(
  kinema create examples/fountain.yaml
  kinema create examples/fountain.yaml --name moon --set gravity.y=-1.6)");
  create.File();
  create.NewName();
}

void AddSessionCommands(const Command& root, Invocation& call) {
  root.Add("list", List, "List the server's sessions", "\n  kinema list")
      .Flag("--json", "Print a line of JSON for each session", call.json);
  root.Add("delete", Delete, "End a session", "\n  kinema delete demo")
      .Session();

  const Command step = root.Add("step", Step, "Advance a paused session", R"(
  kinema step demo
  kinema step demo --time 2 --json)");
  step.Session();
  step.Amount("one step");
  step.FrameOutput();

  const Command play =
      root.Add("play", Play, "Advance a session by the clock", R"(
  kinema play demo
  kinema play demo --speed 0.25)");
  play.Session();
  play.Speed();

  root.Add("pause", Pause, "Stop a session where it is",
           "\n  kinema pause demo")
      .Session();

  const Command show =
      root.Add("show", Show, "Print a session's present state", R"(
  kinema show demo
  kinema show demo --json --node jet
  kinema show demo --property jet)");
  show.Session();
  CLI::Option* json = show.FrameOutput();
  show.Flag("--properties", "List all that edit can set", call.all_properties)
      ->excludes(json);
  show.Names("--property", "ADDRESS", "List a property, or those of a node",
             call.properties)
      ->excludes(json);

  const Command watch =
      root.Add("watch", Watch, "Print a session's frames as they come", R"(
  kinema watch demo
  kinema watch demo --json --every-frame --frames 100 > take.jsonl)");
  watch.Session();
  watch.FrameOutput();
  watch.Flag("--every-frame", "Skip none, even if that slows the session",
             call.every_frame);
  watch.Count("--frames", "Stop after this many", 1, kMostSteps, call.frames);
}

void AddEditCommand(const Command& root, Invocation& call) {
  const Command edit =
      root.Add("edit", Edit, "Change a session: all the edits, or none", R"(
  kinema edit demo jet.position.y=2 'gravity=[0, -1.6, 0]'
  kinema edit demo --add '{name: rock, shape: {sphere: {radius: 1}}}'
  kinema edit demo --add props.yaml --remove breeze --reset gravity)");
  edit.Session();
  edit.Assignments("PROPERTY=VALUE", "", "Give a property a value");
  edit.Assignments("--set", "PROPERTY=VALUE", "The same");
  edit.Names("--reset", "PROPERTY", "Undo a property's edits", call.resets);
  edit.Names("--add", "FILE|YAML", "Add a node or a list of them", call.adds);
  CLI::Option* remove =
      edit.Names("--remove", "NODE", "Remove a node", call.removes);
  edit.Flag("--with-children", "Remove what those nodes carry too",
            call.with_children)
      ->needs(remove);
}

// What no single option can tell.
void Complete(Invocation& call) {
  const char* server = std::getenv(kServerVariable);
  if (call.server.empty() && server != nullptr && *server != '\0') {
    RequireServer(kServerVariable, server);
    call.server = server;
  }
  if (call.command == View && call.file.empty() &&
      (!call.sets.empty() || !call.name.empty())) {
    throw CLI::ValidationError(fmt::format(
        "--set and --name need a file, and \"{}\" is none", call.session));
  }
  if (call.command == Edit && call.sets.empty() && call.resets.empty() &&
      call.adds.empty() && call.removes.empty()) {
    throw CLI::ValidationError(
        "edit needs PROPERTY=VALUE, --reset, --add or --remove");
  }
}

std::string Complaint(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  if (!chosen.empty()) {
    return fmt::format("kinema: {}\nTry 'kinema {} --help'.\n", error.what(),
                       chosen[0]->get_name());
  }
  const std::vector<std::string> unknown = app.remaining();
  std::string why = error.what();
  if (!unknown.empty()) {
    why = fmt::format("there is no {} \"{}\"",
                      unknown[0].starts_with('-') ? "option" : "command",
                      unknown[0]);
  }
  return fmt::format("kinema: {}\nTry 'kinema --help'.\n", why);
}

}  // namespace

ParsedArguments ParseArguments(const std::vector<std::string>& arguments,
                               const std::string& version) {
  Invocation call;
  CLI::App app("Runs and watches animations on a Kinema server.", "kinema");
  app.get_formatter()->column_width(30);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.set_version_flag("--version", "kinema " + version);
  app.require_subcommand(0, 1);
  const Command root(app, call);
  root.Server();
  AddFileCommands(root, call);
  AddSessionCommands(root, call);
  AddEditCommand(root, call);
  for (CLI::App* command : app.get_subcommands(nullptr)) {
    Command(*command, call).Server();
  }
  app.footer(
      R"(Without a server, run, check and view start a private one for their file.
The other commands then look for one at 127.0.0.1:50051.

Examples:
  kinema view examples/fountain.yaml
  kinema run examples/assets/humanoid.glb --time 2 --json
  kinema create examples/fountain.yaml --name demo
  kinema step demo --time 1)");

  try {
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    if (call.command == nullptr) return {.complaint = app.help()};
    Complete(call);
  } catch (const CLI::CallForHelp&) {
    return {.help = app.help()};
  } catch (const CLI::CallForVersion&) {
    return {.help = app.version() + "\n"};
  } catch (const CLI::ParseError& error) {
    return {.complaint = Complaint(app, error)};
  }
  return {.invocation = std::move(call)};
}

}  // namespace kinema::cli
