#include "client/cli/arguments.h"

#include <cstdlib>
#include <utility>

#include "CLI/CLI.hpp"
#include "client/cli/commands.h"
#include "client/cli/details.h"
#include "client/cli/options.h"
#include "client/cli/picture_details.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

constexpr const char* kServerVariable = "KINEMA_SERVER";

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
  kinema view scene.yaml --server localhost:50051 --reload
  kinema view demo --server localhost:50051)");
  view.FileOrSession();
  view.NewName();
  view.Speed();
  view.Web("Where the viewer is, or is to be, served");
  view.Flag("--no-browser", "Only print the address", call.no_browser);
  CLI::Option* reload = view.Flag(
      "--reload",
      "Stay, and reload the file when it is saved, on a named server too",
      call.reload);
  view.Flag("--no-reload", "Do not reload the file when it is saved",
            call.no_reload)
      ->excludes(reload);
  view.Threads();

  const Command create =
      root.Add("create", Create, "Start a session and print its name", R"(
  kinema create examples/fountain.yaml
  kinema create examples/fountain.yaml --name moon --set gravity.y=-1.6)");
  create.File();
  create.NewName();
  create.Keeping();
}

void AddFootageOptions(const Command& command, Invocation& call) {
  command.FileOrSession();
  command
      .Path("-o,--output", "OUT", "The file, whose suffix picks the format",
            call.output)
      ->required();
  command.Amount("a session's present, or 0 (2 for a sequence)");
  command.Seconds("--from", "Where a sequence starts; default the beginning",
                  call.from_seconds);
  command.Positive("--fps", "N", "Frames a second; default about 30",
                   call.rate);
  command.Names("--node", "NAME", "Take only this node", call.nodes);
  command.Threads();
}

void AddFootageCommands(const Command& root, Invocation& call) {
  const Command render =
      root.Add("render", Render, "Draw a picture or a film", R"(
  kinema render examples/harbour.yaml -o harbour.png --time 3
  kinema render examples/flag.yaml -o flag.mp4 --time 4 --quality draft
  kinema render demo -o frames/%04d.png --from 1 --time 2 --view 30,20)");
  AddFootageOptions(render, call);
  render.Details(kRenderOptions);

  const Command write = root.Add(
      "export", Export, "Write glTF, USD, VTK, OBJ, PLY, BVH or CSV", R"(
  kinema export examples/cape.yaml -o cape.glb --time 4
  kinema export examples/fountain.yaml -o fountain.usda --time 3 --fps 24
  kinema export demo -o frames/%04d.ply --node water --from 1)");
  AddFootageOptions(write, call);
  write.Details(kExportOptions);
}

void AddSessionCommands(const Command& root, Invocation& call) {
  const Command list =
      root.Add("list", List, "List the server's sessions", "\n  kinema list");
  list.Flag("--json", "Print a line of JSON for each session", call.json);
  list.Labels("List only those that have this");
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
  watch.Streaming();
  CLI::Option* rate =
      watch.Positive("--rate", "N", "At most this many in a second", call.rate);
  watch
      .Flag("--every-frame", "Skip none, even if that slows the session",
            call.every_frame)
      ->excludes(rate);
  watch
      .Seconds("--every", "The same, for a frame every S seconds of the world",
               call.every_seconds)
      ->excludes(rate);
  watch
      .Count("--from-step", "The same, from this step on", 0, kMostSteps,
             call.from_step)
      ->excludes(rate);
}

void AddHistoryCommands(const Command& root, Invocation& call) {
  const Command seek =
      root.Add("seek", Seek, "Take a session to another of its steps", R"(
  kinema seek demo --step 120
  kinema seek demo --time 0 --discard-future)");
  seek.Session();
  seek.Moment("The step to go to");
  seek.Flag("--discard-future", "Forget the steps and edits after it",
            call.discard_future);
  seek.FrameOutput();

  const Command fork =
      root.Add("fork", Fork, "Branch a session and print the new name", R"(
  kinema fork demo
  kinema fork demo --name moon --time 1.5)");
  fork.Session();
  fork.NewName("a numbered one");
  fork.Moment("The step to branch at; default the present");
  fork.Keeping();

  const Command reset =
      root.Add("reset", Reset, "Start a session again, without its history",
               "\n  kinema reset demo --seed 7");
  reset.Session();
  reset.Count("--seed", "A new seed", 0, UINT64_MAX, call.seed);
  reset.FrameOutput();

  const Command frames =
      root.Add("frames", Frames, "Print frames of a session's past", R"(
  kinema frames demo --every 0.5
  kinema frames demo --from-step 60 --to-step 120 --json > take.jsonl)");
  frames.Session();
  frames.Count("--from-step", "Default the first", 0, kMostSteps,
               call.from_step);
  frames.Count("--to-step", "Default the last", 0, kMostSteps, call.to_step);
  frames.Seconds("--every", "A frame every S seconds; default each step",
                 call.every_seconds);
  frames.Streaming();

  const Command save = root.Add("save", Save, "Write a session to one file",
                                "\n  kinema save demo -o demo.kinema");
  save.Session();
  save.Path("-o,--output", "FILE", "The file, or - for stdout", call.output)
      ->required();
  save.Flag("--omit-history", "Keep only the present", call.omit_history);

  const Command load =
      root.Add("load", Load, "Start a saved session and print its name",
               "\n  kinema load demo.kinema --name again");
  load.Path("FILE", "", "What save wrote, or - for stdin", call.file)
      ->required();
  load.NewName("the saved one");
  load.Keeping();
}

void AddServerCommands(const Command& root, Invocation& call) {
  root.Add("status", Status, "Describe the server", "\n  kinema status");
  const Command token =
      root.Add("token", Token, "Make a token that allows less", R"(
  kinema token demo --link --expire 3600
  kinema token demo --control)");
  token.Name("SESSION", "", "The one session that it is for; default all",
             call.session);
  token.Flag("--control", "Let it control, and not only view", call.control);
  token.Seconds("--expire", "How long it lasts", call.expire_seconds);
  token.Flag("--link", "Print it within a link to the viewer", call.link);
  token.Web("Where the viewer is served");
}

void AddEditCommand(const Command& root, Invocation& call) {
  const Command edit =
      root.Add("edit", Edit, "Change a session: all the edits, or none", R"(
  kinema edit demo jet.position.y=2 'gravity=[0, -1.6, 0]'
  kinema edit demo --add '{name: rock, shape: {sphere: {radius: 1}}}'
  kinema edit demo --add props.yaml --remove breeze --reset gravity
  kinema edit demo --push ball --impulse 0,50,0 --point 0.1,1,0)");
  edit.Session();
  // CLI11 2.4 takes no `=` in a name.
  edit.Assignments("ASSIGNMENT", "PROPERTY=VALUE", "Give a property a value");
  edit.Assignments("--set", "PROPERTY=VALUE", "The same");
  edit.Names("--reset", "PROPERTY", "Undo a property's edits", call.resets);
  edit.Names("--add", "FILE|YAML", "Add a node or a list of them", call.adds);
  CLI::Option* remove =
      edit.Names("--remove", "NODE", "Remove a node", call.removes);
  edit.Flag("--with-children", "Remove what those nodes carry too",
            call.with_children)
      ->needs(remove);
  edit.Names("--push", "BODY", "Push a rigid node, copy or joint", call.pushes);
  edit.Details(kPushOptions);
}

void AddQueryCommand(const Command& root, Invocation& call) {
  const Command query =
      root.Add("query", Query, "Ask what is where, or what has happened", R"(
  kinema query demo ray --from 0,5,0 --direction 0,-1,0
  kinema query demo cast --shape sphere:0.2 --from -3,1,0 --to 3,1,0 --limit 5
  kinema query demo overlap --shape box:2,1,2 --at 0,0.5,0 --except ground
  kinema query demo inverse-dynamics --articulation arm --json
  kinema query examples/dominoes.yaml contacts --time 1)");
  query.FileOrSession();
  query
      .Name("QUESTION", "",
            "ray, cast, overlap, closest, inside, contacts, events, "
            "inverse-dynamics, forward-dynamics or batch",
            call.question)
      ->required();
  query.Details(kQueryOptions);
  query.Flag("--json", "Print a line of JSON for each answer", call.json);
  query.Amount("0, and only for a file");
  query.Threads();
}

void RequireOk(const absl::Status& status) {
  if (!status.ok()) throw CLI::ValidationError(std::string(status.message()));
}

void CheckEdit(const Invocation& call) {
  if (!call.pushes.empty()) return RequireOk(PushOf(call).status());
  if (!call.details.empty()) {
    throw CLI::ValidationError(call.details.begin()->first + " needs --push");
  }
  if (call.sets.empty() && call.resets.empty() && call.adds.empty() &&
      call.removes.empty()) {
    throw CLI::ValidationError(
        "edit needs PROPERTY=VALUE, --reset, --add, --remove or --push");
  }
}

void CheckQuery(const Invocation& call) {
  if (call.file.empty() && (!call.sets.empty() || call.steps || call.seconds)) {
    throw CLI::ValidationError(
        fmt::format("--set, --steps and --time need a file, and \"{}\" is none",
                    call.session));
  }
  RequireOk(QueryOf(call).status());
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
  if (call.command == Seek && !call.steps && !call.seconds)
    throw CLI::ValidationError("seek needs --step or --time");
  if (call.command == Edit) CheckEdit(call);
  if (call.command == Query) CheckQuery(call);
  if (call.command == Render) RequireOk(CheckRender(call));
  if (call.command == Export) RequireOk(CheckExport(call));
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
  root.Server(/*shows_all=*/true);
  AddFileCommands(root, call);
  AddFootageCommands(root, call);
  AddSessionCommands(root, call);
  AddEditCommand(root, call);
  AddQueryCommand(root, call);
  AddHistoryCommands(root, call);
  AddServerCommands(root, call);
  for (CLI::App* command : app.get_subcommands(nullptr)) {
    Command(*command, call).Server(/*shows_all=*/false);
  }
  app.footer(
      R"(Without a server, a command that is given a file starts a private one.
Otherwise the commands look for one at 127.0.0.1:50051.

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
