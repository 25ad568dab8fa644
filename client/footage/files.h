// Writing files so that a failure leaves none of them.

#ifndef KINEMA_CLIENT_FOOTAGE_FILES_H_
#define KINEMA_CLIENT_FOOTAGE_FILES_H_

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "fmt/core.h"

namespace kinema::footage {

// An output's name, which may number its frames by `%d`, `%04d` or `####`.
class OutputName {
 public:
  explicit OutputName(const std::filesystem::path& path);

  bool is_numbered() const { return digits_.has_value(); }
  const std::filesystem::path& folder() const { return folder_; }
  // In lower case, with its dot.
  const std::string& suffix() const { return suffix_; }
  // Without its number and its suffix.
  std::string stem() const;
  // Without its folder.
  std::string Name(size_t frame = 0) const;

 private:
  std::filesystem::path folder_;
  std::string before_, after_, suffix_;
  std::optional<size_t> digits_;
};

// A hidden folder in which files are made, to be moved out once all are whole.
// It keeps the first error of any of them.
class Staging {
 public:
  explicit Staging(const OutputName& output);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  const absl::Status& status() const { return status_; }
  // With the cause that errno gives.
  void Fail(const std::filesystem::path& name);

  // Where to make what is to have this name. It may lie in a new folder.
  std::filesystem::path PathOf(const std::filesystem::path& name);
  void Write(const std::filesystem::path& name, std::string_view bytes);

  // Moves out what has been made so far, the output itself last.
  absl::Status Commit();

 private:
  OutputName output_;
  std::filesystem::path hidden_;
  absl::Status status_;
};

template <typename Range>
std::string_view BytesOf(const Range& values) {
  const auto bytes = std::as_bytes(std::span(values));
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// It tells its errors to the Staging, the last of them as it ends.
class File {
 public:
  File(Staging& staging, std::filesystem::path name);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  void Write(std::string_view bytes);

  template <typename... Args>
  void Print(fmt::format_string<Args...> format, Args&&... args) {
    Write(fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  Staging& staging_;
  std::filesystem::path name_;
  std::FILE* file_;
};

}  // namespace kinema::footage

#endif  // KINEMA_CLIENT_FOOTAGE_FILES_H_
