#include "client/import/ply_layout.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "fmt/core.h"

namespace kinema::importing {
namespace {

struct PlyProperty {
  size_t bytes = 0;
  // 0 unless it is a list.
  size_t length_bytes = 0;
};

struct PlyElement {
  std::string name;
  uint64_t count = 0;
  std::vector<PlyProperty> properties;

  // Assimp loses its place in the file at an element that it does not know.
  bool IsKept() const {
    return name == "vertex" || name == "face" || name == "tristrips";
  }
};

struct PlyHeader {
  // The lines that are kept, after that of the format.
  std::string text;
  std::string format;
  char line_end = '\n';
  std::vector<PlyElement> elements;
};

// 0 for an unknown type.
size_t BytesOfPlyType(const std::string& type) {
  static const std::map<std::string, size_t> sizes = {
      {"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},
      {"short", 2}, {"ushort", 2},  {"int16", 2},  {"uint16", 2},
      {"int", 4},   {"uint", 4},    {"int32", 4},  {"uint32", 4},
      {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
  const auto found = sizes.find(type);
  return found == sizes.end() ? 0 : found->second;
}

// `line_end` is the last byte of the file's line ends.
std::string TakePlyLine(std::string_view& bytes, char line_end) {
  std::string line(bytes.substr(0, bytes.find(line_end)));
  bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
  absl::StrReplaceAll({{"\u00A0", " "}}, &line);
  absl::StripAsciiWhitespace(&line);
  return line;
}

std::vector<std::string> WordsOf(const std::string& line) {
  return absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
}

// False if the line makes no sense.
bool Declare(const std::vector<std::string>& words, PlyHeader& header) {
  if (words[0] == "element") {
    PlyElement& element = header.elements.emplace_back();
    if (words.size() != 3) return false;
    element.name = words[1];
    return absl::SimpleAtoi(words[2], &element.count);
  }
  if (words[0] != "property") return true;
  if (header.elements.empty() || words.size() < 3) return false;
  const bool is_list = words[1] == "list" && words.size() > 4;
  const PlyProperty property = {BytesOfPlyType(words[is_list ? 3 : 1]),
                                is_list ? BytesOfPlyType(words[2]) : 0};
  header.elements.back().properties.push_back(property);
  return property.bytes > 0 && is_list == (property.length_bytes > 0);
}

absl::StatusOr<PlyHeader> TakePlyHeader(std::string_view& bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  bytes.remove_prefix(
      std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
  PlyHeader header;
  if (bytes.find("format") < bytes.find('\n')) header.line_end = '\r';
  if (absl::AsciiStrToLower(TakePlyLine(bytes, header.line_end)) != "ply") {
    return absl::InvalidArgumentError(
        "this is not PLY: it does not start with `ply`");
  }
  for (int number = 2; !bytes.empty(); ++number) {
    std::string line = TakePlyLine(bytes, header.line_end);
    const std::vector<std::string> words = WordsOf(absl::AsciiStrToLower(line));
    if (words.empty()) continue;
    // A comment may name a texture, and so keeps its case.
    if (words[0] != "comment") absl::AsciiStrToLower(&line);
    if (words[0] == "format" && words.size() > 1) {
      header.format = words[1];
      continue;
    }
    if (!Declare(words, header)) {
      return absl::InvalidArgumentError(
          fmt::format("line {} of its header makes no sense", number));
    }
    const bool declares = words[0] == "element" || words[0] == "property";
    if (!declares || header.elements.back().IsKept())
      header.text += line + '\n';
    if (words[0] == "end_header") return header;
  }
  return absl::InvalidArgumentError("its header has no `end_header`");
}

bool CopyBinaryRecord(const PlyElement& element, bool big_endian,
                      std::string_view& bytes, std::string& copy) {
  const std::string_view start = bytes;
  for (const auto [size, length_size] : element.properties) {
    if (bytes.size() < length_size) return false;
    uint64_t length = length_size == 0 ? 1 : 0;
    for (size_t i = 0; i < length_size; ++i) {
      length = length << 8 | static_cast<uint8_t>(
                                 bytes[big_endian ? i : length_size - 1 - i]);
    }
    bytes.remove_prefix(length_size);
    if (length > bytes.size() / size) return false;
    bytes.remove_prefix(length * size);
  }
  if (element.IsKept()) copy += start.substr(0, start.size() - bytes.size());
  return true;
}

bool CopyTextRecord(const PlyElement& element, char line_end,
                    std::string_view& bytes, std::string& copy) {
  std::string line;
  while (line.empty() && !bytes.empty()) line = TakePlyLine(bytes, line_end);
  const std::vector<std::string> words = WordsOf(line);
  size_t needed = 0;
  for (const PlyProperty& property : element.properties) {
    uint32_t length = 0;
    if (needed >= words.size() || (property.length_bytes > 0 &&
                                   !absl::SimpleAtoi(words[needed], &length))) {
      return false;
    }
    needed += size_t{1} + length;
  }
  if (element.IsKept()) copy += line + '\n';
  return needed <= words.size();
}

}  // namespace

absl::StatusOr<TidyPly> CheckPly(std::string_view bytes) {
  const absl::StatusOr<PlyHeader> header = TakePlyHeader(bytes);
  if (!header.ok()) return header.status();
  const bool is_text = header->format == "ascii";
  const bool big_endian = header->format == "binary_big_endian";
  if (!is_text && !big_endian && header->format != "binary_little_endian") {
    return absl::InvalidArgumentError("its header has no known `format`");
  }
  std::string copy = fmt::format("ply\nformat {} 1.0\n", header->format);
  if (is_text) {
    copy += header->text;
  } else {
    // Assimp would skip a first byte of data that looks like a line end.
    copy += "element edge 1\nproperty uchar padding\n" + header->text + '-';
  }
  for (const PlyElement& element : header->elements) {
    for (uint64_t i = 0; i < element.count; ++i) {
      if (element.properties.empty() ||
          !(is_text ? CopyTextRecord(element, header->line_end, bytes, copy)
                    : CopyBinaryRecord(element, big_endian, bytes, copy))) {
        return absl::InvalidArgumentError(
            fmt::format("it is cut short or damaged at {} {} of {}",
                        element.name, i + 1, element.count));
      }
    }
  }
  // Line ends, padding and DOS's end mark are no data.
  const bool has_more =
      std::ranges::any_of(bytes, [](uint8_t byte) { return byte > ' '; });
  return TidyPly{std::move(copy), has_more};
}

}  // namespace kinema::importing
