// Editors offer `properties` and `const` values but never a pattern, so each
// thing's usual spelling is one of those, and its other spellings are patterns.

#include "packaging/schema/scene_schema.h"

#include <map>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "kinema/v1/scene.pb.h"
#include "nlohmann/json.hpp"
#include "server/text/shorthands.h"

namespace kinema::packaging {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::DescriptorPool;
using google::protobuf::EnumDescriptor;
using Field = google::protobuf::FieldDescriptor;
using Json = nlohmann::ordered_json;

constexpr std::string_view kDecimal =
    R"([-+]?(\d+(_\d+)*\.?|(\d+(_\d+)*)?\.\d+(_\d+)*)([eE][-+]?\d+)?)";
constexpr std::string_view kHexadecimal = R"(\+?0[xX][0-9a-fA-F]+)";
constexpr std::string_view kHexColor = "#([0-9a-fA-F]{2}){3,4}";

Json Reference(const std::string& name) {
  return {{"$ref", "#/definitions/" + name}};
}

Json OfType(std::string_view type) { return {{"type", type}}; }

Json AnyOf(const std::vector<Json>& forms) { return {{"anyOf", forms}}; }

Json Matching(std::string_view pattern) {
  return {{"type", "string"}, {"pattern", "^(" + std::string(pattern) + ")$"}};
}

// Any of the words, in either case and with `-` for `_`.
std::string Loosely(const std::vector<std::string>& words) {
  std::string pattern;
  for (const char c : absl::StrJoin(words, "|")) {
    if (absl::ascii_isalpha(c)) {
      pattern += {'[', absl::ascii_tolower(c), absl::ascii_toupper(c), ']'};
    } else {
      pattern += c == '_' ? "[-_]" : std::string(1, c);
    }
  }
  return pattern;
}

// The reader takes a scalar by its text, whether or not that is quoted.
std::map<std::string, Json> ScalarDefinitions() {
  const Json whole =
      Matching(std::string(kDecimal) + "|" + std::string(kHexadecimal));
  return {
      {"number", AnyOf({OfType("number"), Matching(kDecimal)})},
      {"integer", AnyOf({OfType("integer"), whole})},
      {"count", AnyOf({{{"type", "integer"}, {"minimum", 0}}, whole})},
      {"truth", AnyOf({OfType("boolean"),
                       {{"type", "integer"}, {"minimum", 0}, {"maximum", 1}},
                       Matching(Loosely({"true", "false", "yes", "no", "on",
                                         "off", "0", "1"}))})},
      {"text", {{"type", {"string", "number", "boolean"}}}},
  };
}

// With each paragraph on one line.
template <typename Declaration>
std::string CommentOf(const Declaration* declaration) {
  google::protobuf::SourceLocation location;
  if (declaration == nullptr || !declaration->GetSourceLocation(&location))
    return "";
  return absl::StrReplaceAll(
      absl::StripAsciiWhitespace(location.leading_comments),
      {{"\n\n ", "\n\n"}, {"\n ", " "}});
}

// Holds when two members of one `oneof` are given. Null gives none.
Json Clashes(const Descriptor& type) {
  const Json given = {{"not", OfType("null")}};
  Json clashes = Json::array();
  for (int i = 0; i < type.field_count(); ++i) {
    const Field& first = *type.field(i);
    if (first.real_containing_oneof() == nullptr) continue;
    for (int j = i + 1; j < type.field_count(); ++j) {
      const Field& second = *type.field(j);
      if (second.containing_oneof() != first.containing_oneof()) continue;
      clashes.push_back(
          {{"required", Json::array({first.name(), second.name()})},
           {"properties", {{first.name(), given}, {second.name(), given}}}});
    }
  }
  return clashes;
}

class SchemaWriter {
 public:
  explicit SchemaWriter(const DescriptorPool& commented)
      : commented_(commented) {}

  Json Document() {
    Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"},
                   {"title", "Kinema scene"}};
    const Descriptor& scene = *v1::Scene::descriptor();
    schema["description"] = Comment(scene);
    schema.update(AsFields(scene));
    schema["patternProperties"][R"(^(x-|\$schema$))"] = true;
    schema["definitions"] = definitions_;
    return schema;
  }

 private:
  std::string Comment(const Descriptor& type) const {
    return CommentOf(commented_.FindMessageTypeByName(type.full_name()));
  }

  Json Message(const Descriptor& type) {
    // The name is taken first, as a message may hold itself.
    if (const auto [entry, is_new] = definitions_.try_emplace(type.full_name());
        is_new) {
      const text::Tuple* tuple = text::FindTuple(&type);
      entry->second = {{"description", Comment(type)}};
      entry->second.update(tuple != nullptr ? AnyOf(FormsOf(*tuple))
                                            : AsFields(type));
    }
    return Reference(type.full_name());
  }

  Json AsFields(const Descriptor& type) {
    Json fields = Json::object();
    // A parser of YAML 1.2 leaves merge keys in place.
    Json others = {{"^<<$", {{"type", Json::array({"object", "array"})}}}};
    for (int i = 0; i < type.field_count(); ++i) {
      const Field& field = *type.field(i);
      std::vector<Json> forms = FormsOf(field);
      forms.push_back(OfType("null"));
      fields[field.name()] = {
          {"description",
           CommentOf(commented_.FindFieldByName(field.full_name()))},
          {"anyOf", forms}};
      if (field.json_name() != field.name())
        others["^" + field.json_name() + "$"] = AnyOf(forms);
    }
    Json schema = {{"type", "object"},
                   {"properties", fields},
                   {"patternProperties", others},
                   {"additionalProperties", false}};
    if (const Json clashes = Clashes(type); !clashes.empty())
      schema["not"] = {{"anyOf", clashes}};
    return schema;
  }

  Json AsList(const text::Tuple& tuple) {
    const auto parts = static_cast<size_t>(tuple.type->field_count());
    return {{"type", "array"},
            {"items", Element(*tuple.type->field(0))},
            {"minItems", parts - tuple.optional_parts},
            {"maxItems", parts}};
  }

  std::vector<Json> FormsOf(const text::Tuple& tuple) {
    const Descriptor& type = *tuple.type;
    std::vector<Json> forms = {
        AsList(&type == v1::Rotation::descriptor()
                   ? *text::FindTuple(v1::Quaternion::descriptor())
                   : tuple),
        AsFields(type)};
    if (tuple.takes_one_number) forms.push_back(Element(*type.field(0)));
    if (&type == v1::Color::descriptor()) forms.push_back(Matching(kHexColor));
    return forms;
  }

  std::vector<Json> FormsOf(const Field& field) {
    if (field.is_map()) {
      const Json value = Element(*field.message_type()->map_value());
      return {{{"type", "object"},
               {"patternProperties", {{"^<<$", true}}},
               {"additionalProperties", AnyOf({value, OfType("null")})}}};
    }
    const Json element = Element(field);
    if (!field.is_repeated()) return {element};
    std::vector<Json> forms = {{{"type", "array"}, {"items", element}}};
    // One element may stand for the list, unless it is written as a list too.
    forms.push_back(text::FindTuple(field.message_type()) == nullptr
                        ? element
                        : Json{{"type", {"object", "number", "string"}},
                               {"allOf", Json::array({element})}});
    if (text::HoldsPropertyValue(field)) forms.push_back(Matching(kHexColor));
    return forms;
  }

  Json Element(const Field& field) {
    switch (field.cpp_type()) {
      case Field::CPPTYPE_MESSAGE:
        return Message(*field.message_type());
      case Field::CPPTYPE_ENUM:
        return Enum(*field.enum_type());
      case Field::CPPTYPE_DOUBLE:
      case Field::CPPTYPE_FLOAT:
        return text::HoldsPropertyValue(field)
                   ? AnyOf({Reference("number"), Reference("truth")})
                   : Reference("number");
      case Field::CPPTYPE_INT32:
      case Field::CPPTYPE_INT64:
        return Reference("integer");
      case Field::CPPTYPE_UINT32:
      case Field::CPPTYPE_UINT64:
        return Reference("count");
      case Field::CPPTYPE_BOOL:
        return Reference("truth");
      case Field::CPPTYPE_STRING:
        break;
    }
    return Reference("text");
  }

  Json Enum(const EnumDescriptor& type) {
    std::vector<Json> forms;
    std::vector<std::string> spellings;
    for (int i = 0; i < type.value_count(); ++i) {
      const auto& value = *type.value(i);
      const std::string name = text::ShortName(value);
      spellings.insert(spellings.end(),
                       {name, value.name(), std::to_string(value.number())});
      if (name == "unspecified") continue;
      forms.push_back({{"const", name},
                       {"description", CommentOf(commented_.FindEnumValueByName(
                                           value.full_name()))}});
    }
    forms.push_back(Matching(Loosely(spellings)));
    forms.push_back(
        {{"type", "integer"},
         {"minimum", 0},
         {"maximum", type.value(type.value_count() - 1)->number()}});
    definitions_[type.full_name()] = {
        {"description",
         CommentOf(commented_.FindEnumTypeByName(type.full_name()))},
        {"anyOf", forms}};
    return Reference(type.full_name());
  }

  const DescriptorPool& commented_;
  std::map<std::string, Json> definitions_ = ScalarDefinitions();
};

}  // namespace

std::string SceneSchema(const DescriptorPool& commented) {
  return SchemaWriter(commented).Document().dump(1) + "\n";
}

}  // namespace kinema::packaging
