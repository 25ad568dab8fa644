#ifndef KINEMA_SERVER_TEXT_SOURCE_MAP_H_
#define KINEMA_SERVER_TEXT_SOURCE_MAP_H_

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "kinema/v1/source.pb.h"

namespace kinema::text {

// Says that an error stands on `line`, whatever line its field starts on. The
// first line given stays, and OK stays OK.
absl::Status AtLine(int line, absl::Status status);

// Where each field of a message stood in its text, so that a fault found long
// after reading can still be given a line.
class SourceMap {
 public:
  SourceMap() = default;
  explicit SourceMap(std::string file);

  // `path` is like `nodes[2].shape.sphere.radius`; lines count from 1.
  void Add(std::string path, int line);

  // Says that `path` and all within it came from `origin`, such as an override,
  // and not from the file.
  void Replace(std::string_view path, std::string origin);

  // Forgets an element of the list at `path`; those after it move up.
  void RemoveElement(std::string_view path, int index);

  // A diagnostic at the line of `path`, or of the nearest field around it that
  // has one. Its text is `file:line: path: message`, less what is unknown.
  v1::Diagnostic Diagnose(std::string_view path,
                          std::string_view message) const;

  // An error that InField gave a path, as clients get it: the same code, the
  // diagnostic's text as its message, and an ErrorDetail attached.
  absl::Status Locate(const absl::Status& error) const;

 private:
  // A `line` of 0 is looked up.
  v1::Diagnostic Diagnose(std::string_view path, std::string_view message,
                          int line) const;

  std::string file_;
  std::map<std::string, int, std::less<>> lines_;
  std::map<std::string, std::string, std::less<>> origins_;
};

}  // namespace kinema::text

#endif  // KINEMA_SERVER_TEXT_SOURCE_MAP_H_
