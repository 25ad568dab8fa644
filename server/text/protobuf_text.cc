#include "server/text/protobuf_text.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "core/base/names.h"
#include "core/base/status.h"
#include "core/base/utf8.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/text_format.h"
#include "server/text/encoding.h"
#include "server/text/message_reader.h"

namespace kinema::text {
namespace {

using google::protobuf::Message;
using google::protobuf::TextFormat;
using Field = google::protobuf::FieldDescriptor;

// The parser has no limits of its own, and each message costs it as much memory
// as this many values of YAML.
constexpr uint64_t kValuesPerMessage = 16;
constexpr size_t kLongestError = 300;

// Words an unknown field as the YAML reader does, with the nearest name.
absl::Status Reworded(const std::string& error) {
  // Message type "TYPE" has no field named "NAME".
  const std::vector<std::string> parts = absl::StrSplit(error, '"');
  if (parts.size() == 5 && parts[2] == " has no field named ") {
    const auto* type = google::protobuf::DescriptorPool::generated_pool()
                           ->FindMessageTypeByName(parts[1]);
    if (type != nullptr) {
      const auto field = FindField(*type, parts[3]);
      if (!field.ok()) return field.status();
    }
  }
  const bool is_fit = error.size() <= kLongestError && IsUtf8(error);
  return Invalid("{}{}", is_fit ? error : Quoted(error),
                 error.starts_with("Unknown enumeration value")
                     ? " Protobuf text takes the whole name in capitals, such "
                       "as INTERPOLATION_LINEAR."
                     : "");
}

class FirstError : public google::protobuf::io::ErrorCollector {
 public:
  void AddError(int line, int /*column*/, const std::string& message) override {
    if (status_.ok()) status_ = AtLine(line + 1, Reworded(message));
  }

  const absl::Status& status() const { return status_; }

 private:
  absl::Status status_;
};

// Notes the lines of a parsed message, and checks its strings, since an escape
// can put any byte in one. `tree` is null where the parser kept no places.
class Surveyor {
 public:
  explicit Surveyor(SourceMap& source) : source_(source) {}

  absl::Status VisitMessage(const Message& message,
                            const TextFormat::ParseInfoTree* tree,
                            const std::string& path, int line) {
    const auto& reflection = *message.GetReflection();
    std::vector<const Field*> fields;
    reflection.ListFields(message, &fields);
    for (const Field* field : fields) {
      const std::string field_path = JoinPath(path, field->name());
      const int first = field->is_repeated() ? 0 : -1;
      const int field_line = Note(tree, *field, first, field_path, line);
      if (field->cpp_type() != Field::CPPTYPE_MESSAGE &&
          field->cpp_type() != Field::CPPTYPE_STRING) {
        continue;
      }
      if (!field->is_repeated()) {
        KINEMA_RETURN_IF_ERROR(
            VisitValue(message, *field, -1, tree, field_path, field_line));
        continue;
      }
      // A map's entries are no longer in the text's order.
      const auto* places = field->is_map() ? nullptr : tree;
      for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
        const std::string element = fmt::format("{}[{}]", field_path, i);
        KINEMA_RETURN_IF_ERROR(
            VisitValue(message, *field, i, places, element,
                       Note(places, *field, i, element, field_line)));
      }
    }
    return absl::OkStatus();
  }

 private:
  absl::Status VisitValue(const Message& message, const Field& field, int index,
                          const TextFormat::ParseInfoTree* tree,
                          const std::string& path, int line) {
    const auto& reflection = *message.GetReflection();
    if (field.cpp_type() == Field::CPPTYPE_STRING) {
      return InField(
          path, CheckIntact(index < 0 ? reflection.GetString(message, &field)
                                      : reflection.GetRepeatedString(
                                            message, &field, index)));
    }
    return VisitMessage(
        index < 0 ? reflection.GetMessage(message, &field)
                  : reflection.GetRepeatedMessage(message, &field, index),
        tree == nullptr ? nullptr : tree->GetTreeForNested(&field, index), path,
        line);
  }

  // Returns the field's line, or `outer_line` if that is all that is known.
  int Note(const TextFormat::ParseInfoTree* tree, const Field& field, int index,
           const std::string& path, int outer_line) {
    const int line =
        tree == nullptr ? 0 : tree->GetLocation(&field, index).line + 1;
    if (line == 0 || line == outer_line) return outer_line;
    source_.Add(path, line);
    return line;
  }

  SourceMap& source_;
};

}  // namespace

bool IsProtobufTextName(std::string_view name) {
  const std::string lower = absl::AsciiStrToLower(std::string(name));
  return lower.ends_with(".txtpb") || lower.ends_with(".textproto") ||
         lower.ends_with(".pbtxt");
}

absl::Status ReadProtobufText(std::string_view bytes, const std::string& path,
                              Message& message, SourceMap& source,
                              const Limits& limits) {
  KINEMA_RETURN_IF_ERROR(limits.CheckSize(bytes.size()));
  const uint64_t messages =
      std::ranges::count(bytes, '{') + std::ranges::count(bytes, '<');
  if (kValuesPerMessage * messages > limits.values)
    return limits.TooManyValues();
  FirstError errors;
  TextFormat::ParseInfoTree tree;
  TextFormat::Parser parser;
  parser.RecordErrorsTo(&errors);
  parser.WriteLocationsTo(&tree);
  parser.SetRecursionLimit(limits.nesting);
  if (!parser.ParseFromString(DecodeText(bytes), &message)) {
    return errors.status().ok() ? Invalid("this is not protobuf text")
                                : errors.status();
  }
  return Surveyor(source).VisitMessage(message, &tree, path, 0);
}

}  // namespace kinema::text
