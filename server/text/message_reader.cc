#include "server/text/message_reader.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "core/base/names.h"
#include "core/base/status.h"
#include "kinema/v1/values.pb.h"
#include "server/text/encoding.h"
#include "server/text/scalars.h"
#include "server/text/shorthands.h"

namespace kinema::text {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;
using Field = google::protobuf::FieldDescriptor;
using Kind = Value::Kind;

// Later elements of a list of numbers or points get the list's line, so that a
// mesh does not fill the source map.
constexpr size_t kMostLinesInList = 4096;

absl::Status Expected(std::string_view what, Value found,
                      std::string_view hint = "") {
  std::string error = fmt::format("expected {}, ", what);
  if (found.Is(Kind::kBlank)) {
    error += "but there is no value";
  } else if (found.Is(Kind::kList)) {
    error += fmt::format("not a list of {}", found.size());
  } else if (found.Is(Kind::kMap)) {
    error += "not a map";
  } else {
    error += fmt::format("not {}", Quoted(found.text()));
  }
  return AtLine(found.line(), Invalid("{}{}", error, hint));
}

absl::Status GivenTwice(Value first, Value second) {
  return AtLine(second.line(),
                Invalid("{} is given twice, on line {} and on line {}",
                        Quoted(second.text()), first.line(), second.line()));
}

std::string_view NameOfType(const Field& field) {
  switch (field.cpp_type()) {
    case Field::CPPTYPE_BOOL:
      return "true or false";
    case Field::CPPTYPE_STRING:
      return "text";
    case Field::CPPTYPE_ENUM:
      return "a word";
    default:
      return "a number";
  }
}

template <typename T>
using Setter = void (Reflection::*)(Message*, const Field*, T) const;

template <typename T>
absl::Status Store(absl::StatusOr<T> value, Message& message,
                   const Field& field, Setter<T> set, Setter<T> add) {
  if (!value.ok()) return value.status();
  (message.GetReflection()->*(field.is_repeated() ? add : set))(
      &message, &field, *std::move(value));
  return absl::OkStatus();
}

absl::StatusOr<double> ParseDouble(const Field& field, std::string_view text) {
  const std::optional<bool> truth = ParseTruth(text);
  if (truth.has_value() && HoldsPropertyValue(field)) return *truth ? 1.0 : 0.0;
  return ParseNumber(text);
}

absl::StatusOr<float> ParseFloat(std::string_view text) {
  KINEMA_ASSIGN_OR_RETURN(const double number, ParseNumber(text));
  if (std::isfinite(number) &&
      std::abs(number) > std::numeric_limits<float>::max()) {
    return Invalid("{} is beyond the range of numbers", Quoted(text));
  }
  return static_cast<float>(number);
}

absl::StatusOr<bool> ParseBool(std::string_view text) {
  if (text == "0" || text == "1") return text == "1";
  if (const std::optional<bool> truth = ParseTruth(text)) return *truth;
  return Invalid("expected true or false, not {}", Quoted(text));
}

// In double quotes, the `\t` of `art\tree.obj` is a tab and the `\P` of
// `art\Pine.obj` the end of a paragraph.
bool IsPathWithEscapes(const Field& field, std::string_view text) {
  constexpr auto kPathFields =
      std::to_array<std::string_view>({"file", "image", "images", "texture"});
  constexpr auto kBreaks =
      std::to_array<std::string_view>({"\xC2\x85", "\u2028", "\u2029"});
  if (std::ranges::find(kPathFields, field.name()) == kPathFields.end())
    return false;
  return std::ranges::any_of(text, absl::ascii_iscntrl) ||
         std::ranges::any_of(kBreaks, [&](std::string_view one) {
           return text.find(one) != std::string_view::npos;
         });
}

absl::StatusOr<std::string> ParseString(const Field& field,
                                        std::string_view text) {
  KINEMA_RETURN_IF_ERROR(CheckIntact(text));
  if (IsPathWithEscapes(field, text)) {
    return Invalid(
        "{} holds a control character; write a path with /, or in single "
        "quotes",
        Quoted(text));
  }
  return std::string(text);
}

absl::Status StoreScalar(std::string_view text, Message& message,
                         const Field& field) {
  switch (field.cpp_type()) {
    case Field::CPPTYPE_DOUBLE:
      return Store(ParseDouble(field, text), message, field,
                   &Reflection::SetDouble, &Reflection::AddDouble);
    case Field::CPPTYPE_FLOAT:
      return Store(ParseFloat(text), message, field, &Reflection::SetFloat,
                   &Reflection::AddFloat);
    case Field::CPPTYPE_INT32:
      return Store(ParseInteger<int32_t>(text), message, field,
                   &Reflection::SetInt32, &Reflection::AddInt32);
    case Field::CPPTYPE_INT64:
      return Store(ParseInteger<int64_t>(text), message, field,
                   &Reflection::SetInt64, &Reflection::AddInt64);
    case Field::CPPTYPE_UINT32:
      return Store(ParseInteger<uint32_t>(text), message, field,
                   &Reflection::SetUInt32, &Reflection::AddUInt32);
    case Field::CPPTYPE_UINT64:
      return Store(ParseInteger<uint64_t>(text), message, field,
                   &Reflection::SetUInt64, &Reflection::AddUInt64);
    case Field::CPPTYPE_BOOL:
      return Store(ParseBool(text), message, field, &Reflection::SetBool,
                   &Reflection::AddBool);
    case Field::CPPTYPE_ENUM:
      return Store(ParseEnum(*field.enum_type(), text), message, field,
                   &Reflection::SetEnumValue, &Reflection::AddEnumValue);
    default:
      return Store<std::string>(ParseString(field, text), message, field,
                                &Reflection::SetString, &Reflection::AddString);
  }
}

absl::Status ReadScalar(Value value, Message& message, const Field& field) {
  const bool is_empty_text =
      value.Is(Kind::kBlank) && field.cpp_type() == Field::CPPTYPE_STRING;
  if (!value.Is(Kind::kScalar) && !is_empty_text) {
    return Expected(NameOfType(field), value);
  }
  return AtLine(value.line(), StoreScalar(value.text(), message, field));
}

absl::Status ReadHexColor(Value value, Message& message) {
  const auto parts = ParseHexColor(value.text());
  if (!parts.ok()) return AtLine(value.line(), parts.status());
  int index = 0;
  for (const double part : *parts) {
    message.GetReflection()->SetDouble(
        &message, message.GetDescriptor()->field(index++), part);
  }
  return absl::OkStatus();
}

absl::Status ReadTuple(Value value, const Tuple& tuple, Message& message) {
  const Descriptor& type = *tuple.type;
  if (&type == v1::Rotation::descriptor()) {
    if (!value.Is(Kind::kList) || value.size() != 4) {
      return Expected(tuple.form, value);
    }
    const Field* field =
        type.FindFieldByNumber(v1::Rotation::kQuaternionFieldNumber);
    return ReadTuple(value, *FindTuple(field->message_type()),
                     *message.GetReflection()->MutableMessage(&message, field));
  }
  if (&type == v1::Color::descriptor() && value.Is(Kind::kScalar)) {
    return ReadHexColor(value, message);
  }
  const auto parts = static_cast<size_t>(type.field_count());
  const bool is_uniform = tuple.takes_one_number && value.Is(Kind::kScalar);
  if (value.Is(Kind::kList) && value.size() > parts) {
    return Expected(tuple.form, value, "; write any decimals with a point");
  }
  if (!is_uniform &&
      (!value.Is(Kind::kList) || value.size() + tuple.optional_parts < parts)) {
    return Expected(tuple.form, value);
  }
  for (size_t i = 0; i < (is_uniform ? parts : value.size()); ++i) {
    const Field& field = *type.field(static_cast<int>(i));
    KINEMA_RETURN_IF_ERROR(InField(
        is_uniform ? std::string_view() : field.name(),
        ReadScalar(is_uniform ? value : value.element(i), message, field)));
  }
  return absl::OkStatus();
}

bool IsForOthers(std::string_view key) {
  return key.starts_with("x-") || key == "$schema";
}

// What a writer most likely meant by a key that no field has.
std::string HintFor(const Descriptor& type, std::string_view name) {
  if (name.find(':') != std::string_view::npos) {
    return "; put a space after the colon";
  }
  if (name.find("\xC2\xA0") != std::string_view::npos) {
    return "; it holds a no-break space";
  }
  if (ParseNumber(name).ok()) {
    return "; write decimals with a point, and lists in [ ]";
  }
  if (type.field_count() == 0) return "; this takes no fields";
  std::vector<std::string> known;
  known.reserve(type.field_count());
  for (int i = 0; i < type.field_count(); ++i) {
    known.push_back(type.field(i)->name());
  }
  return SuggestName(name, known);
}

}  // namespace

absl::StatusOr<const Field*> FindField(const Descriptor& type,
                                       std::string_view name) {
  for (int i = 0; i < type.field_count(); ++i) {
    const Field* field = type.field(i);
    if (field->name() == name || field->json_name() == name) return field;
  }
  return Invalid("unknown field {}{}", Quoted(name), HintFor(type, name));
}

template <typename Read>
absl::Status MessageReader::Within(std::string_view step, int line,
                                   const Read& read) {
  const size_t outer_size = path_.size();
  const int outer_line = std::exchange(line_, line);
  if (!path_.empty() && !step.starts_with('[')) path_ += '.';
  path_ += step;
  if (source_ != nullptr && line != outer_line) source_->Add(path_, line);
  absl::Status status = read();
  path_.resize(outer_size);
  line_ = outer_line;
  return InField(step, std::move(status));
}

// A map's own entries come first and then those of its merge keys, so the first
// of each name is the one that counts.
absl::Status MessageReader::CollectEntries(Value map, int& layers,
                                           std::vector<Entry>& entries) {
  const int layer = layers++;
  std::optional<size_t> merge;
  for (size_t i = 0; i < map.size(); ++i) {
    const Value key = map.key(i);
    if (key.Is(Kind::kList) || key.Is(Kind::kMap)) {
      return Expected("a name before the colon", key);
    }
    if (key.quoted() || key.text() != "<<") {
      entries.push_back({key, map.value(i), layer});
    } else if (merge.has_value()) {
      return GivenTwice(map.key(*merge), key);
    } else {
      merge = i;
    }
  }
  if (!merge.has_value()) return absl::OkStatus();
  const Value merged = map.value(*merge);
  const bool is_list = merged.Is(Kind::kList);
  for (size_t i = 0; i < (is_list ? merged.size() : 1); ++i) {
    const Value one = is_list ? merged.element(i) : merged;
    if (!one.Is(Kind::kMap)) return Expected("a map to merge with <<", one);
    KINEMA_RETURN_IF_ERROR(CollectEntries(one, layers, entries));
  }
  return absl::OkStatus();
}

absl::Status MessageReader::ReadMessage(Value value, Message& message) {
  if (value.Is(Kind::kMap)) return ReadFields(value, message);
  const Descriptor& type = *message.GetDescriptor();
  if (const Tuple* tuple = FindTuple(&type)) {
    return ReadTuple(value, *tuple, message);
  }
  if (value.Is(Kind::kBlank)) return absl::OkStatus();
  if (type.field_count() == 0) return Expected("{}", value);
  // As in `shape: sphere`.
  const auto named = FindField(type, value.text());
  return Expected(
      named.ok() && (*named)->message_type() != nullptr
          ? fmt::format("{{{}: {{}}}}", (*named)->name())
          : fmt::format("fields, as in {{{}: ...}}", type.field(0)->name()),
      value);
}

absl::Status MessageReader::ReadFields(Value map, Message& message) {
  std::vector<Entry> entries;
  int layers = 0;
  KINEMA_RETURN_IF_ERROR(CollectEntries(map, layers, entries));
  const Descriptor& type = *message.GetDescriptor();
  std::vector<const Entry*> given(type.field_count());
  for (const Entry& entry : entries) {
    if (path_.empty() && IsForOthers(entry.key.text())) continue;
    const int line = entry.key.line();
    const auto found = FindField(type, entry.key.text());
    if (!found.ok()) return AtLine(line, found.status());
    const Field& field = **found;
    if (const Entry* earlier = std::exchange(given[field.index()], &entry)) {
      if (earlier->layer != entry.layer) continue;
      return GivenTwice(earlier->key, entry.key);
    }
    if (entry.value.Is(Kind::kNull)) continue;
    if (const auto* oneof = field.real_containing_oneof()) {
      if (const Field* other = message.GetReflection()->GetOneofFieldDescriptor(
              message, oneof)) {
        return AtLine(line,
                      Invalid("give either {} or {}, not both",
                              Quoted(other->name()), Quoted(field.name())));
      }
    }
    KINEMA_RETURN_IF_ERROR(Within(field.name(), line, [&] {
      return ReadField(entry.value, message, field);
    }));
  }
  return absl::OkStatus();
}

absl::Status MessageReader::ReadNamedField(Value value, Message& message,
                                           const Field& field) {
  return Within(field.name(), value.line(),
                [&] { return ReadField(value, message, field); });
}

absl::Status MessageReader::ReadField(Value value, Message& message,
                                      const Field& field) {
  if (!field.is_repeated()) return ReadOne(value, message, field);
  if (value.Is(Kind::kBlank)) return absl::OkStatus();
  if (field.is_map()) return ReadMap(value, message, field);
  if (value.Is(Kind::kList)) return ReadList(value, message, field);
  if (HoldsPropertyValue(field) && value.text().starts_with('#')) {
    const auto parts = ParseHexColor(value.text());
    if (!parts.ok()) return AtLine(value.line(), parts.status());
    for (const double part : *parts) {
      message.GetReflection()->AddDouble(&message, &field, part);
    }
    return absl::OkStatus();
  }
  return Within("[0]", value.line(),
                [&] { return ReadOne(value, message, field); });
}

absl::Status MessageReader::ReadOne(Value value, Message& message,
                                    const Field& field) {
  if (field.message_type() == nullptr) return ReadScalar(value, message, field);
  const Reflection& reflection = *message.GetReflection();
  if (!field.is_repeated()) {
    return ReadMessage(value, *reflection.MutableMessage(&message, &field));
  }
  if (value.Is(Kind::kBlank)) return Expected("an element", value);
  return ReadMessage(value, *reflection.AddMessage(&message, &field));
}

absl::Status MessageReader::ReadList(Value list, Message& message,
                                     const Field& field) {
  const bool is_bulk = field.message_type() == nullptr ||
                       FindTuple(field.message_type()) != nullptr;
  for (size_t i = 0; i < list.size(); ++i) {
    const Value element = list.element(i);
    const int line = is_bulk && i >= kMostLinesInList ? line_ : element.line();
    KINEMA_RETURN_IF_ERROR(Within(fmt::format("[{}]", i), line, [&] {
      return ReadOne(element, message, field);
    }));
  }
  return absl::OkStatus();
}

absl::Status MessageReader::ReadMap(Value map, Message& message,
                                    const Field& field) {
  if (!map.Is(Kind::kMap)) return Expected("{name: value, ...}", map);
  std::vector<Entry> entries;
  int layers = 0;
  KINEMA_RETURN_IF_ERROR(CollectEntries(map, layers, entries));
  const Descriptor& pair_type = *field.message_type();
  std::map<std::string_view, const Entry*> given;
  for (const Entry& entry : entries) {
    if (const Entry* earlier = std::exchange(given[entry.key.text()], &entry)) {
      if (earlier->layer != entry.layer) continue;
      return GivenTwice(earlier->key, entry.key);
    }
    if (entry.value.Is(Kind::kNull)) continue;
    Message& pair = *message.GetReflection()->AddMessage(&message, &field);
    KINEMA_RETURN_IF_ERROR(
        AtLine(entry.key.line(),
               StoreScalar(entry.key.text(), pair, *pair_type.map_key())));
    KINEMA_RETURN_IF_ERROR(Within(
        NameInAddress(entry.key.text()), entry.key.line(),
        [&] { return ReadOne(entry.value, pair, *pair_type.map_value()); }));
  }
  return absl::OkStatus();
}

}  // namespace kinema::text
