// The kinds of option that commands have. A wrong value throws CLI11's error.
// Only arguments.cc includes this, since CLI11 is slow to compile.

#ifndef KINEMA_CLIENT_CLI_OPTIONS_H_
#define KINEMA_CLIENT_CLI_OPTIONS_H_

#include <charconv>
#include <cmath>
#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

#include "CLI/CLI.hpp"
#include "client/cli/details.h"
#include "client/cli/invocation.h"
#include "client/sdk/scene_files.h"
#include "fmt/core.h"

namespace kinema::cli {

inline constexpr uint64_t kMostThreads = 1024;
// The last step that a session can reach.
inline constexpr uint64_t kMostSteps = uint64_t{1} << 53;

[[noreturn]] inline void Complain(const std::string& option,
                                  std::string_view wanted,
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

inline void RequireSendable(const std::string& option,
                            const std::string& text) {
  if (!sdk::IsSendable(text)) Complain(option, "UTF-8 text", text);
}

inline void RequireHostAndPort(const std::string& option,
                               const std::string& text) {
  const size_t colon = text.rfind(':');
  if (colon == 0 || colon == std::string::npos ||
      text.find('/') != std::string::npos ||
      !Number<uint16_t>(text.substr(colon + 1))) {
    Complain(option, "HOST:PORT", text);
  }
}

inline void RequireServer(const std::string& option, const std::string& text) {
  if (!text.starts_with("unix:")) RequireHostAndPort(option, text);
}

// A quoted node name may hold an equals sign.
inline Assignment ParseAssignment(const std::string& option,
                                  const std::string& text) {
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

inline bool NamesFile(const std::string& text) {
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

  CLI::Option* Positive(const std::string& option, const std::string& type,
                        const std::string& help, double& number) const {
    return Value(option, type, help,
                 [option, &number](const std::string& text) {
                   number = Number<double>(text).value_or(0);
                   if (!std::isfinite(number) || number <= 0)
                     Complain(option, "a number above 0", text);
                 });
  }

  CLI::Option* Path(const std::string& option, const std::string& type,
                    const std::string& help, std::string& path) const {
    return Value(option, type, help, [option, &path](const std::string& text) {
      if (text.empty()) Complain(option, "a path", text);
      path = text;
    });
  }

  // Only the program's own help has all of them.
  void Server(bool shows_all) const {
    Value("--server", "HOST:PORT", "The server; default $KINEMA_SERVER",
          [&call = call_](const std::string& text) {
            RequireServer("--server", text);
            call.server = text;
          });
    Connection& given = call_.connection;
    for (CLI::Option* option :
         {Name("--token", "TOKEN", "Its token; default $KINEMA_TOKEN",
               given.token),
          Path("--token-file", "FILE",
               "Where that is; default $KINEMA_TOKEN_FILE", given.token_file),
          Flag("--tls", "Use TLS; default $KINEMA_TLS", given.tls),
          Path("--ca", "FILE", "Use TLS and trust this; default $KINEMA_CA",
               given.authority),
          Path("--cert", "FILE", "A client certificate; default $KINEMA_CERT",
               given.certificate),
          Path("--key", "FILE", "Its key; default $KINEMA_KEY", given.key),
          Seconds("--retry", "Go on trying this long if the server is lost",
                  call_.retry_seconds)}) {
      if (!shows_all) option->group("");
    }
  }

  void File() const {
    Path("FILE", "", "A scene, a model file, or - for stdin", call_.file)
        ->required();
    Overrides();
  }

  void Overrides() const {
    Assignments("--set", "FIELD=VALUE", "Change a field of the scene");
  }

  void Session() const {
    Name("SESSION", "", "The session's name", call_.session)->required();
  }

  void FileOrSession() const {
    Value("FILE|SESSION", "", "A file if there is one, or else a session",
          [&call = call_](const std::string& text) {
            (NamesFile(text) ? call.file : call.session) = text;
            RequireSendable("SESSION", call.session);
          })
        ->required();
    Overrides();
  }

  // They are kept as text, since what each means depends on the others.
  void Details(std::span<const DetailOption> options) const {
    for (const DetailOption& option : options) {
      const auto keep = [&call = call_,
                         name = option.name](const std::string& text) {
        RequireSendable(name, text);
        call.details[name].push_back(text);
      };
      if (*option.type == '\0') {
        app_.add_flag_callback(option.name, [keep] { keep(""); }, option.help);
      } else if (option.repeats) {
        Values(option.name, option.type, option.help, keep);
      } else {
        Value(option.name, option.type, option.help, keep);
      }
    }
  }

  void Amount(const std::string& otherwise) const {
    CLI::Option* steps =
        Count("--steps", "How many steps", 0, kMostSteps, call_.steps);
    Seconds("--time", "How many seconds; default " + otherwise, call_.seconds)
        ->excludes(steps);
  }

  CLI::Option* FrameOutput() const {
    Names("--node", "NAME", "Print only this node", call_.nodes);
    Flag("--events", "Print contacts, sensors and breaks too", call_.events);
    return Flag("--json", "Print a line of JSON for each frame", call_.json);
  }

  void Threads() const {
    Count("--threads", "Threads for a private server", 1, kMostThreads,
          call_.threads);
  }

  void Speed() const {
    Positive("--speed", "X", "Seconds of world in each second; default 1",
             call_.speed);
  }

  // One of --step and --time.
  void Moment(const std::string& help) const {
    CLI::Option* step = Count("--step", help, 0, kMostSteps, call_.steps);
    Seconds("--time", "The same in seconds", call_.seconds)->excludes(step);
  }

  void Web(const std::string& help) const {
    Value("--web", "HOST:PORT", help, [&call = call_](const std::string& text) {
      RequireHostAndPort("--web", text);
      call.web = text;
    });
  }

  void Labels(const std::string& help) const {
    Values("--label", "KEY=VALUE", help,
           [&call = call_](const std::string& text) {
             call.labels.push_back(ParseAssignment("--label", text));
           });
  }

  void Keeping() const {
    Flag("--in-memory", "Do not store it", call_.in_memory);
    Seconds("--expire", "Delete it after this long unused",
            call_.expire_seconds);
    Labels("A note to list it by");
  }

  void Streaming() const {
    FrameOutput();
    Count("--frames", "Stop after this many", 1, kMostSteps, call_.frames);
    Positive("--precision", "M",
             "Have them sent compactly, to this many metres", call_.precision);
  }

  void NewName(const std::string& otherwise = "the file's") const {
    Name("--name", "SESSION", "The session's name; default " + otherwise,
         call_.name);
  }

 private:
  CLI::App& app_;
  Invocation& call_;
};

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_OPTIONS_H_
