// A YAML or JSON text as a tree of untyped values.

#ifndef KINEMA_SERVER_TEXT_DOCUMENT_H_
#define KINEMA_SERVER_TEXT_DOCUMENT_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "server/text/limits.h"

namespace kinema::text {

class Value;

// An alias shares its anchor's values, but the tree's size with all aliases
// followed is bounded, so a reader may walk it freely.
class Document {
 public:
  enum class Kind : uint8_t {
    // Nothing stands there, as after `collider:`.
    kBlank,
    kNull,
    kScalar,
    kList,
    kMap,
  };

  // `bytes` is in any encoding that DecodeText takes. Errors have a line.
  static absl::StatusOr<Document> Parse(std::string_view bytes,
                                        const Limits& limits = {});

  // As Parse, for a value typed on a command line, where `#ff8800` is a colour
  // and not a comment.
  static absl::StatusOr<Document> ParseValue(std::string_view text);

  Value root() const;

 private:
  friend class DocumentBuilder;
  friend class Value;

  struct Item {
    // A range of `characters_` for a scalar, or else of `children_`, where a
    // map's keys and values take turns.
    uint32_t begin = 0;
    uint32_t size = 0;
    int line = 0;
    Kind kind = Kind::kBlank;
    bool quoted = false;
  };

  std::vector<Item> items_;
  std::vector<uint32_t> children_;
  std::string characters_;
  uint32_t root_ = 0;
};

// A view into a Document, which must outlive it and stay where it is.
class Value {
 public:
  using Kind = Document::Kind;

  Kind kind() const { return item_->kind; }
  bool Is(Kind kind) const { return item_->kind == kind; }
  int line() const { return item_->line; }
  bool quoted() const { return item_->quoted; }

  // As written; empty for a list or a map.
  std::string_view text() const {
    if (Is(Kind::kList) || Is(Kind::kMap)) return {};
    return std::string_view(document_->characters_)
        .substr(item_->begin, item_->size);
  }

  // The elements of a list, or the entries of a map.
  size_t size() const { return Is(Kind::kMap) ? item_->size / 2 : item_->size; }
  Value element(size_t index) const { return Child(index); }
  Value key(size_t index) const { return Child(2 * index); }
  Value value(size_t index) const { return Child((2 * index) + 1); }

 private:
  friend class Document;

  Value(const Document& document, uint32_t index)
      : document_(&document), item_(&document.items_[index]) {}

  Value Child(size_t index) const {
    return {*document_, document_->children_[item_->begin + index]};
  }

  const Document* document_;
  const Document::Item* item_;
};

inline Value Document::root() const { return {*this, root_}; }

}  // namespace kinema::text

#endif  // KINEMA_SERVER_TEXT_DOCUMENT_H_
