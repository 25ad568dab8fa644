#include "server/logs.h"

#include <memory>
#include <string_view>

#include "core/base/utf8.h"
#include "spdlog/pattern_formatter.h"
#include "spdlog/sinks/stdout_color_sinks.h"
#include "spdlog/spdlog.h"

namespace kinema {
namespace {

// The message with JSON's escapes for control characters and broken UTF-8, and
// within a JSON string also for its quotes.
class EscapedMessage final : public spdlog::custom_flag_formatter {
 public:
  explicit EscapedMessage(bool json) : json_(json) {}

  void format(const spdlog::details::log_msg& message, const std::tm& /*time*/,
              spdlog::memory_buf_t& out) override {
    for (std::string_view text(message.payload.data(), message.payload.size());
         !text.empty();) {
      const size_t size = Utf8CharacterSize(text);
      const auto first = static_cast<unsigned char>(text[0]);
      const unsigned code = size == 2 && first == 0xc2
                                ? static_cast<unsigned char>(text[1])
                                : first;
      if (size == 0 || code < 0x20 || (code >= 0x7f && code < 0xa0)) {
        fmt::format_to(std::back_inserter(out), "\\u{:04x}",
                       size == 0 ? 0xfffd : code);
      } else {
        if (json_ && (first == '"' || first == '\\')) out.push_back('\\');
        out.append(text.substr(0, size));
      }
      text.remove_prefix(std::max<size_t>(size, 1));
    }
  }

  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<EscapedMessage>(json_);
  }

 private:
  bool json_;
};

}  // namespace

void StartLogging(const std::string& level, const std::string& format) {
  const bool json = format == "json";
  auto formatter = std::make_unique<spdlog::pattern_formatter>(
      json ? spdlog::pattern_time_type::utc : spdlog::pattern_time_type::local);
  formatter->add_flag<EscapedMessage>('*', json).set_pattern(
      json
          ? R"({"time": "%Y-%m-%dT%H:%M:%S.%eZ", "level": "%l", "message": "%*"})"
          : "%Y-%m-%d %H:%M:%S.%e %^%l%$ %*");
  spdlog::set_default_logger(spdlog::stderr_color_mt("kinema"));
  spdlog::set_formatter(std::move(formatter));
  spdlog::set_level(spdlog::level::from_str(level));
}

}  // namespace kinema
