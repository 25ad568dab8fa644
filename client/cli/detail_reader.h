// Reads the options whose meaning depends on the others.

#ifndef KINEMA_CLIENT_CLI_DETAIL_READER_H_
#define KINEMA_CLIENT_CLI_DETAIL_READER_H_

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "client/cli/invocation.h"
#include "fmt/core.h"
#include "kinema/v1/query.pb.h"

namespace kinema::cli {

// Reads `1,2,3` or `[1, 2, 3]`, and gives nothing for anything else.
std::vector<double> ParseNumbers(absl::string_view text);

// Takes options out of an invocation, and keeps the first complaint. One that
// nothing takes is a complaint too.
class DetailReader {
 public:
  DetailReader(std::string subject, Details details)
      : subject_(std::move(subject)), left_(std::move(details)) {}

  bool Has(const std::string& option) const { return left_.contains(option); }

  void Require(const std::string& option) {
    if (!Has(option)) Complain(fmt::format("{} needs {}", subject_, option));
  }

  std::vector<std::string> All(const std::string& option) {
    auto entry = left_.extract(option);
    if (entry.empty()) return {};
    return std::move(entry.mapped());
  }

  std::string Text(const std::string& option) {
    Require(option);
    const std::vector<std::string> all = All(option);
    return all.empty() ? "" : all.front();
  }

  // `count` of them, or any number if that is 0.
  std::vector<double> Numbers(const std::string& option, size_t count,
                              const char* wanted) {
    const std::string text = Text(option);
    std::vector<double> numbers = ParseNumbers(text);
    if (!numbers.empty() && (count == 0 || numbers.size() == count)) {
      return numbers;
    }
    Refuse(option, wanted, text);
    return std::vector<double>(count);
  }

  double Number(const std::string& option) {
    return Numbers(option, 1, "a number")[0];
  }

  v1::Vec3 Vector(const std::string& option) {
    const std::vector<double> numbers = Numbers(option, 3, "X,Y,Z");
    v1::Vec3 vector;
    vector.set_x(numbers[0]);
    vector.set_y(numbers[1]);
    vector.set_z(numbers[2]);
    return vector;
  }

  template <typename T>
  T Count(const std::string& option) {
    const std::string text = Text(option);
    T count = 0;
    if (!absl::SimpleAtoi(text, &count)) Refuse(option, "a whole number", text);
    return count;
  }

  // The index of the word that was given, in any letter case.
  size_t Choice(const std::string& option,
                std::span<const std::string_view> words);

  void Refuse(const std::string& option, std::string_view wanted,
              const std::string& text) {
    Complain(fmt::format("{} takes {}, not \"{}\"", option, wanted, text));
  }

  void Complain(const std::string& complaint) {
    status_.Update(absl::InvalidArgumentError(complaint));
  }

  template <typename Message>
  absl::StatusOr<Message> Finish(Message message) {
    if (!left_.empty()) {
      Complain(left_.begin()->first + " does not go with " + subject_);
    }
    if (!status_.ok()) return status_;
    return message;
  }

 private:
  std::string subject_;
  Details left_;
  absl::Status status_;
};

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_DETAIL_READER_H_
