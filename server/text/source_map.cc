#include "server/text/source_map.h"

#include <charconv>
#include <utility>
#include <vector>

#include "absl/strings/cord.h"
#include "core/base/status.h"
#include "proto/wire/error_detail.h"

namespace kinema::text {
namespace {

constexpr const char* kLinePayload = "kinema/line";

template <typename T>
using ByPath = std::map<std::string, T, std::less<>>;

int LeadingNumber(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

int LineOf(const absl::Status& status) {
  const auto payload = status.GetPayload(kLinePayload);
  return payload.has_value() ? LeadingNumber(std::string(*payload)) : 0;
}

// The entry of `path`, or of the nearest field around it that has one.
template <typename T>
const T* FindAround(const ByPath<T>& entries, std::string_view path) {
  while (true) {
    if (const auto found = entries.find(path); found != entries.end()) {
      return &found->second;
    }
    if (path.empty()) return nullptr;
    const size_t last = path.find_last_of(".[");
    path = path.substr(0, last == std::string_view::npos ? 0 : last);
  }
}

template <typename T>
void EraseWithin(ByPath<T>& entries, std::string_view path) {
  auto entry = entries.lower_bound(path);
  while (entry != entries.end() && entry->first.starts_with(path)) {
    const std::string_view rest =
        std::string_view(entry->first).substr(path.size());
    const bool within =
        rest.empty() || rest.starts_with('.') || rest.starts_with('[');
    entry = within ? entries.erase(entry) : std::next(entry);
  }
}

template <typename T>
void CloseGap(ByPath<T>& entries, std::string_view list, int removed) {
  const std::string prefix = fmt::format("{}[", list);
  std::vector<std::pair<std::string, T>> moved;
  auto entry = entries.lower_bound(prefix);
  while (entry != entries.end() && entry->first.starts_with(prefix)) {
    const std::string_view rest =
        std::string_view(entry->first).substr(prefix.size());
    const int index = LeadingNumber(rest);
    if (index > removed) {
      moved.emplace_back(
          fmt::format("{}{}{}", prefix, index - 1, rest.substr(rest.find(']'))),
          entry->second);
    }
    entry = index >= removed ? entries.erase(entry) : std::next(entry);
  }
  entries.insert(moved.begin(), moved.end());
}

}  // namespace

absl::Status AtLine(int line, absl::Status status) {
  if (!status.ok() && LineOf(status) == 0) {
    status.SetPayload(kLinePayload, absl::Cord(std::to_string(line)));
  }
  return status;
}

SourceMap::SourceMap(std::string file) : file_(std::move(file)) {}

void SourceMap::Add(std::string path, int line) {
  lines_.insert_or_assign(std::move(path), line);
}

void SourceMap::Replace(std::string_view path, std::string origin) {
  EraseWithin(lines_, path);
  EraseWithin(origins_, path);
  origins_.emplace(path, std::move(origin));
}

void SourceMap::RemoveElement(std::string_view path, int index) {
  CloseGap(lines_, path, index);
  CloseGap(origins_, path, index);
}

v1::Diagnostic SourceMap::Diagnose(std::string_view path,
                                   std::string_view message) const {
  return Diagnose(path, message, 0);
}

v1::Diagnostic SourceMap::Diagnose(std::string_view path,
                                   std::string_view message, int line) const {
  v1::Diagnostic diagnostic;
  diagnostic.set_field(std::string(path));
  diagnostic.set_message(std::string(message));
  std::string place;
  if (const std::string* origin = FindAround(origins_, path)) {
    place = *origin;
  } else {
    if (const int* known = FindAround(lines_, path);
        line == 0 && known != nullptr) {
      line = *known;
    }
    diagnostic.set_file(file_);
    diagnostic.set_line(static_cast<uint32_t>(line));
    place = file_;
    if (line > 0) {
      place += fmt::format("{}{}", file_.empty() ? "line " : ":", line);
    }
  }
  diagnostic.set_text(fmt::format("{}{}{}{}{}", place,
                                  place.empty() ? "" : ": ", path,
                                  path.empty() ? "" : ": ", message));
  return diagnostic;
}

absl::Status SourceMap::Locate(const absl::Status& error) const {
  if (error.ok()) return error;
  v1::ErrorDetail detail = wire::DetailOf(error);
  if (!detail.errors().empty()) return error;
  *detail.add_errors() =
      Diagnose(FieldOf(error), std::string(error.message()), LineOf(error));
  return wire::WithDetail(absl::Status(error.code(), detail.errors(0).text()),
                          detail);
}

}  // namespace kinema::text
