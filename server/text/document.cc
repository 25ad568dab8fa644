// libyaml parses as a stream and without recursion, so the limits here take
// hold before a hostile text has cost much memory or stack.

#include "server/text/document.h"

#include <algorithm>
#include <charconv>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "server/text/encoding.h"
#include "server/text/source_map.h"
#include "server/text/syntax_error.h"
#include "yaml.h"

namespace kinema::text {
namespace {

// A value's weight is about the memory that it takes once read, in units of
// 32 bytes.
constexpr uint64_t kMapWeight = 8;
constexpr uint64_t kCharactersPerWeight = 32;
constexpr uint64_t kMostAliasedWeight = 4'000'000;

constexpr std::string_view kStandardTag = "tag:yaml.org,2002:";

std::string_view AsText(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

// Libyaml refuses a tab even on a line that is blank or only a comment.
void ForgiveIdleTabs(std::string& text) {
  for (size_t start = 0; start < text.size();) {
    const size_t end =
        std::min(text.find_first_not_of(" \t", start), text.size());
    if (end == text.size() || text[end] == '\n' || text[end] == '#') {
      std::fill_n(&text[start], end - start, ' ');
    }
    start = std::min(text.find('\n', end), text.size()) + 1;
  }
}

std::optional<uint32_t> EscapedUnit(std::string_view text, uint32_t first) {
  uint32_t unit = 0;
  if (text.size() < 6 || !text.starts_with("\\u")) return std::nullopt;
  std::from_chars(text.data() + 2, text.data() + 6, unit, 16);
  if (unit >> 10 != first >> 10) return std::nullopt;
  return unit - first;
}

// JSON escapes a character beyond U+FFFF as two halves, and YAML 1.1 as one.
std::string JoinSurrogateEscapes(std::string_view json) {
  std::string text;
  text.reserve(json.size());
  for (size_t at = json.find('\\'); at != std::string_view::npos;
       at = json.find('\\')) {
    text += json.substr(0, at);
    json.remove_prefix(at);
    const auto high = EscapedUnit(json, 0xD800);
    const auto low = high ? EscapedUnit(json.substr(6), 0xDC00) : std::nullopt;
    if (high && low) {
      text += fmt::format("\\U{:08X}", 0x10000 + (*high << 10) + *low);
      json.remove_prefix(12);
    } else {
      text += json.substr(0, 2);
      json.remove_prefix(std::min<size_t>(2, json.size()));
    }
  }
  return text += json;
}

std::string Prepared(std::string_view bytes) {
  std::string text = DecodeText(bytes);
  ForgiveIdleTabs(text);
  const size_t first = text.find_first_not_of(" \t\n");
  const bool is_json =
      first != std::string::npos && (text[first] == '{' || text[first] == '[');
  return is_json ? JoinSurrogateEscapes(text) : text;
}

}  // namespace

// Turns libyaml's events into a Document.
class DocumentBuilder {
 public:
  DocumentBuilder(std::string text, const Limits& limits)
      : text_(std::move(text)), limits_(limits) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(
        &parser_, reinterpret_cast<const unsigned char*>(text_.data()),
        text_.size());
    // The root of a text that holds nothing.
    document_.items_.emplace_back();
  }
  DocumentBuilder(const DocumentBuilder&) = delete;
  DocumentBuilder& operator=(const DocumentBuilder&) = delete;
  ~DocumentBuilder() { yaml_parser_delete(&parser_); }

  absl::StatusOr<Document> Build() {
    while (true) {
      yaml_event_t event;
      if (yaml_parser_parse(&parser_, &event) == 0) {
        return SyntaxError(parser_, text_);
      }
      const bool ended = event.type == YAML_STREAM_END_EVENT;
      absl::Status status = AtLine(LineAt(event.start_mark), Take(event));
      yaml_event_delete(&event);
      if (!status.ok()) return status;
      if (ended) return std::move(document_);
    }
  }

 private:
  using Item = Document::Item;
  using Kind = Document::Kind;

  // A finished value, measured with its aliases followed.
  struct Subtree {
    uint32_t item = 0;
    uint64_t weight = 0;
    int height = 0;
  };

  struct OpenCollection {
    Item item;
    std::string anchor;
    size_t first_child = 0;
    uint64_t weight_before = 0;
    int height = 1;
  };

  absl::Status Take(const yaml_event_t& event) {
    const int line = LineAt(event.start_mark);
    switch (event.type) {
      case YAML_SCALAR_EVENT:
        return TakeScalar(event);
      case YAML_ALIAS_EVENT:
        return TakeAlias(AsText(event.data.alias.anchor));
      case YAML_SEQUENCE_START_EVENT:
        KINEMA_RETURN_IF_ERROR(CheckTag(event.data.sequence_start.tag));
        return Open(Kind::kList, line, event.data.sequence_start.anchor);
      case YAML_MAPPING_START_EVENT:
        KINEMA_RETURN_IF_ERROR(CheckTag(event.data.mapping_start.tag));
        return Open(Kind::kMap, line, event.data.mapping_start.anchor);
      case YAML_SEQUENCE_END_EVENT:
      case YAML_MAPPING_END_EVENT:
        return Close();
      default:
        return absl::OkStatus();
    }
  }

  static absl::Status CheckTag(const yaml_char_t* tag) {
    if (tag == nullptr || AsText(tag).starts_with(kStandardTag)) {
      return absl::OkStatus();
    }
    return Invalid("the tag {} means nothing here", Quoted(AsText(tag)));
  }

  absl::Status TakeScalar(const yaml_event_t& event) {
    const auto& scalar = event.data.scalar;
    KINEMA_RETURN_IF_ERROR(CheckTag(scalar.tag));
    const std::string_view text(reinterpret_cast<const char*>(scalar.value),
                                scalar.length);
    Item item{.begin = static_cast<uint32_t>(document_.characters_.size()),
              .size = static_cast<uint32_t>(text.size()),
              .line = LineAt(event.start_mark),
              .kind = Kind::kScalar,
              .quoted = scalar.style != YAML_PLAIN_SCALAR_STYLE ||
                        AsText(scalar.tag).ends_with(":str")};
    if (!item.quoted && text.empty()) item.kind = Kind::kBlank;
    if (!item.quoted &&
        (text == "null" || text == "Null" || text == "NULL" || text == "~")) {
      item.kind = Kind::kNull;
    }
    document_.characters_ += text;
    const uint64_t weight = 1 + (text.size() / kCharactersPerWeight);
    weight_ += weight;
    return Attach({Store(item), weight, 0}, AsText(scalar.anchor));
  }

  absl::Status TakeAlias(std::string_view anchor) {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      return Invalid("no anchor {} is complete before this alias",
                     Quoted(anchor));
    }
    const Subtree subtree = found->second;
    weight_ += subtree.weight;
    aliased_weight_ += subtree.weight;
    if (aliased_weight_ > kMostAliasedWeight) {
      return TooLarge("the aliases stand for too many values");
    }
    KINEMA_RETURN_IF_ERROR(CheckRoomFor(subtree.height));
    return Attach(subtree, "");
  }

  absl::Status CheckRoomFor(int height) const {
    if (static_cast<int>(open_.size()) + height <= limits_.nesting) {
      return absl::OkStatus();
    }
    return Invalid(
        "lists and maps are nested more than {} deep (--max-nesting)",
        limits_.nesting);
  }

  absl::Status Open(Kind kind, int line, const yaml_char_t* anchor) {
    KINEMA_RETURN_IF_ERROR(CheckRoomFor(1));
    open_.push_back({.item = {.line = line, .kind = kind},
                     .anchor = std::string(AsText(anchor)),
                     .first_child = pending_.size(),
                     .weight_before = weight_});
    weight_ += kind == Kind::kMap ? kMapWeight : 1;
    return absl::OkStatus();
  }

  absl::Status Close() {
    OpenCollection closed = std::move(open_.back());
    open_.pop_back();
    std::vector<uint32_t>& children = document_.children_;
    closed.item.begin = static_cast<uint32_t>(children.size());
    closed.item.size =
        static_cast<uint32_t>(pending_.size() - closed.first_child);
    children.insert(children.end(), pending_.end() - closed.item.size,
                    pending_.end());
    pending_.resize(closed.first_child);
    return Attach(
        {Store(closed.item), weight_ - closed.weight_before, closed.height},
        closed.anchor);
  }

  uint32_t Store(const Item& item) {
    document_.items_.push_back(item);
    return static_cast<uint32_t>(document_.items_.size() - 1);
  }

  absl::Status Attach(const Subtree& subtree, std::string_view anchor) {
    if (!anchor.empty()) {
      anchors_.insert_or_assign(std::string(anchor), subtree);
      weight_ += kMapWeight;
    }
    if (weight_ > limits_.values) return limits_.TooManyValues();
    if (!open_.empty()) {
      pending_.push_back(subtree.item);
      open_.back().height = std::max(open_.back().height, subtree.height + 1);
      return absl::OkStatus();
    }
    const Item& item = document_.items_[subtree.item];
    if (item.kind == Kind::kBlank) return absl::OkStatus();
    if (document_.root_ != 0) {
      return AtLine(item.line, Invalid("a second YAML document starts here; "
                                       "remove the \"---\" before it"));
    }
    document_.root_ = subtree.item;
    return absl::OkStatus();
  }

  const std::string text_;
  const Limits limits_;
  yaml_parser_t parser_{};
  Document document_;
  std::vector<OpenCollection> open_;
  // The children so far of every open collection.
  std::vector<uint32_t> pending_;
  std::map<std::string, Subtree, std::less<>> anchors_;
  uint64_t weight_ = 0;
  uint64_t aliased_weight_ = 0;
};

absl::StatusOr<Document> Document::Parse(std::string_view bytes,
                                         const Limits& limits) {
  KINEMA_RETURN_IF_ERROR(limits.CheckSize(bytes.size()));
  return DocumentBuilder(Prepared(bytes), limits).Build();
}

absl::StatusOr<Document> Document::ParseValue(std::string_view text) {
  return text.starts_with('#') ? Parse(fmt::format("'{}'", text)) : Parse(text);
}

}  // namespace kinema::text
