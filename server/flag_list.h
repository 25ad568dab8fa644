// The kinds of flag that the server has. A wrong value throws CLI11's error.
// Only flags.cc includes this, since CLI11 is slow to compile.

#ifndef KINEMA_SERVER_FLAG_LIST_H_
#define KINEMA_SERVER_FLAG_LIST_H_

#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "fmt/core.h"
#include "server/rpc/access.h"

namespace kinema {

// Declares flags, in groups.
class FlagList {
 public:
  FlagList(CLI::App& app, bool from_environment)
      : app_(app), from_environment_(from_environment) {}

  void Group(const std::string& title) { app_.option_defaults()->group(title); }

  CLI::Option* Value(const std::string& flag, const std::string& type,
                     const std::string& help,
                     const std::function<void(const std::string&)>& take) {
    return Named(app_.add_option_function<std::string>(flag, take, help)
                     ->type_name(type));
  }

  template <typename T>
  CLI::Option* Text(const std::string& flag, const std::string& type,
                    const std::string& help, T& text) {
    return Value(flag, type, help,
                 [&text](const std::string& given) { text = given; });
  }

  void Choice(const std::string& flag, const std::string& type,
              const std::string& help, const std::vector<std::string>& choices,
              std::string& choice) {
    Text(flag, type, help, choice)
        ->default_str(choice)
        ->check(CLI::IsMember(choices).description(""));
  }

  CLI::Option* Token(const std::string& flag, const std::string& help,
                     std::string& token) {
    return Value(flag, "TOKEN", help, [flag, &token](const std::string& given) {
      if (const absl::Status fit = rpc::CheckToken(token = given); !fit.ok())
        throw CLI::ValidationError(flag, std::string(fit.message()));
    });
  }

  void Names(const std::string& flag, const std::string& help,
             std::vector<std::string>& names) {
    Named(
        app_.add_option(flag, names, help)->type_name("NAME")->delimiter(','));
  }

  CLI::Option* Switch(const std::string& flag, const std::string& help,
                      bool& on) {
    return Named(app_.add_flag(flag, on, help));
  }

  template <typename T>
  void Count(const std::string& flag, const std::string& help, T& count,
             double least = 1, double most = 2e9) {
    Value(flag, "N", help, [=, &count](const std::string& text) {
      const double number = Quantity(flag, text, {{"", 1}}, least, most);
      if (number != std::floor(number))
        throw CLI::ValidationError(flag, "takes a whole number");
      count = static_cast<T>(number);
    })->default_str(std::to_string(count));
  }

  void Size(const std::string& flag, const std::string& help, uint64_t& bytes,
            double most = 1e18) {
    const Units units = {{"", 1},         {"b", 1},        {"kb", 1e3},
                         {"mb", 1e6},     {"gb", 1e9},     {"tb", 1e12},
                         {"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30},
                         {"tib", 0x1p40}};
    Value(flag, "SIZE", help,
          [=, &bytes](const std::string& text) {
            bytes = static_cast<uint64_t>(Quantity(flag, text, units, 0, most));
          })
        ->default_str(
            bytes % (1 << 20) == 0
                ? fmt::format("{}MiB", bytes >> 20)
                : fmt::format("{:.3g}GB", static_cast<double>(bytes) / 1e9));
  }

  template <typename Duration>
  void Time(const std::string& flag, const std::string& help, Duration& time) {
    using Seconds = std::chrono::duration<double>;
    const Units units = {{"", 1},   {"ms", 1e-3}, {"s", 1},
                         {"m", 60}, {"h", 3600},  {"d", 86400}};
    Value(flag, "TIME", help, [=, &time](const std::string& text) {
      time = std::chrono::duration_cast<Duration>(
          Seconds(Quantity(flag, text, units, 0, 1e9)));
    })->default_str(fmt::format("{:g}s", Seconds(time).count()));
  }

 private:
  using Units = std::map<std::string, double>;

  static double Quantity(const std::string& flag, const std::string& text,
                         const Units& units, double least, double most) {
    double number = 0;
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), number);
    const auto unit =
        units.find(absl::AsciiStrToLower(absl::StripAsciiWhitespace(end)));
    if (error != std::errc() || unit == units.end())
      throw CLI::ValidationError(
          flag, fmt::format("cannot read \"{}\" as a number{}", text,
                            units.size() > 1 ? " and a unit" : ""));
    number *= unit->second;
    if (!(number >= least && number <= most))
      throw CLI::ValidationError(
          flag, fmt::format("must be from {:.0f} to {:.0f}, not {}", least,
                            most, text));
    return number;
  }

  CLI::Option* Named(CLI::Option* option) const {
    if (!from_environment_) return option;
    return option->envname("KINEMA_" +
                           absl::AsciiStrToUpper(absl::StrReplaceAll(
                               option->get_lnames().at(0), {{"-", "_"}})));
  }

  CLI::App& app_;
  const bool from_environment_;
};

}  // namespace kinema

#endif  // KINEMA_SERVER_FLAG_LIST_H_
