// ApplyOverride: finds the field that a path names, and reads a value into it.

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "core/base/names.h"
#include "core/base/status.h"
#include "server/text/document.h"
#include "server/text/message_reader.h"
#include "server/text/scene_text.h"

namespace kinema::text {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::Message;
using Field = google::protobuf::FieldDescriptor;

// A field, an element of one, or an entry of one.
struct Step {
  const Field* field = nullptr;
  std::optional<int> index;
  std::optional<std::string> key;
};

std::string PathOf(std::span<const Step> steps) {
  std::string path;
  for (const Step& step : steps) {
    path = JoinPath(path, step.field->name());
    if (step.index) path += fmt::format("[{}]", *step.index);
    if (step.key) path = JoinPath(path, NameInAddress(*step.key));
  }
  return path;
}

// The field whose type the step's value has.
const Field& ValueField(const Step& step) {
  return step.key ? *step.field->message_type()->map_value() : *step.field;
}

absl::StatusOr<int> TakeIndex(std::string_view& path) {
  int index = -1;
  const char* const end = path.data() + path.size();
  const auto [stop, error] = std::from_chars(path.data() + 1, end, index);
  if (error != std::errc() || index < 0 || stop == end || *stop != ']') {
    return Invalid("expected an index such as [0], not {}", Quoted(path));
  }
  path.remove_prefix(stop + 1 - path.data());
  return index;
}

absl::StatusOr<Step> TakeStep(const Descriptor& type, std::string_view& path) {
  const std::string_view name = path.substr(0, path.find_first_of(".["));
  path.remove_prefix(name.size());
  Step step;
  KINEMA_ASSIGN_OR_RETURN(step.field, FindField(type, name));
  if (step.field->is_map()) {
    if (path.starts_with('.')) {
      path.remove_prefix(1);
      const bool is_last =
          step.field->message_type()->map_value()->message_type() == nullptr;
      step.key = TakeName(path, [&](std::string_view) { return is_last; });
    }
  } else if (step.field->is_repeated() && path.starts_with('[')) {
    KINEMA_ASSIGN_OR_RETURN(step.index, TakeIndex(path));
  }
  return step;
}

// Adds the steps of `path`, which goes on from those already there.
absl::StatusOr<std::vector<Step>> Follow(std::vector<Step> steps,
                                         std::string_view path) {
  while (steps.empty() || !path.empty()) {
    const Descriptor* type = v1::Scene::descriptor();
    if (!steps.empty()) {
      const Step& last = steps.back();
      type = ValueField(last).message_type();
      if (last.field->is_repeated() && !last.index && !last.key) {
        return Invalid("expected {} after {}",
                       last.field->is_map() ? ".NAME" : "an index such as [0]",
                       Quoted(last.field->name()));
      }
      if (path.starts_with('/')) {
        return Invalid(
            "a joint is no field of the scene; give it a track, or "
            "edit it in a session");
      }
      if (type == nullptr || !path.starts_with('.')) {
        return Invalid("{} has no part {}", Quoted(PathOf(steps)),
                       Quoted(path));
      }
      path.remove_prefix(1);
    }
    if (std::cmp_greater_equal(steps.size(), Limits().nesting / 2)) {
      return Invalid("the path is too deep");
    }
    KINEMA_ASSIGN_OR_RETURN(Step step, TakeStep(*type, path));
    steps.push_back(std::move(step));
  }
  return steps;
}

absl::StatusOr<std::vector<Step>> Resolve(const v1::Scene& scene,
                                          std::string_view path) {
  constexpr size_t kLongestPath = 4096;
  if (path.size() > kLongestPath) return Invalid("the path is too long");
  absl::StatusOr<std::vector<Step>> in_scene = Follow({}, path);
  if (in_scene.ok()) return in_scene;

  std::vector<std::string> names;
  for (const v1::Node& node : scene.nodes()) names.push_back(node.name());
  const std::string name = TakeName(path, [&](std::string_view candidate) {
    return std::ranges::find(names, candidate) != names.end();
  });
  const Descriptor& type = *v1::Scene::descriptor();
  if (const auto node = std::ranges::find(names, name); node != names.end()) {
    return Follow({{type.FindFieldByNumber(v1::Scene::kNodesFieldNumber),
                    static_cast<int>(node - names.begin())}},
                  path);
  }
  if (FindField(type, name).ok()) return in_scene;
  for (int i = 0; i < type.field_count(); ++i) {
    names.push_back(type.field(i)->name());
  }
  return Invalid("the scene has no node or field {}{}", Quoted(name),
                 SuggestName(name, names));
}

// What a tuple is when the scene does not give it, as text; empty for zeros.
// The schema's comments are the authority, and a test holds this to them.
std::string_view DefaultOfTuple(const Field& field) {
  constexpr auto kDefaults =
      std::to_array<std::pair<std::string_view, std::string_view>>({
          {"kinema.v1.Camera.up", "[0, 1, 0]"},
          {"kinema.v1.FaceToFace.normal", "[0, -1, 0]"},
          {"kinema.v1.Follow.up", "[0, 1, 0]"},
          {"kinema.v1.Grid.resolution", "2"},
          {"kinema.v1.IfsMap.x", "[1, 0, 0]"},
          {"kinema.v1.IfsMap.y", "[0, 1, 0]"},
          {"kinema.v1.IfsMap.z", "[0, 0, 1]"},
          {"kinema.v1.LookAt.axis", "[0, 0, 1]"},
          {"kinema.v1.LookAt.up", "[0, 1, 0]"},
          {"kinema.v1.Scene.gravity", "[0, -9.81, 0]"},
          {"kinema.v1.Slider.axis", "[1, 0, 0]"},
          {"kinema.v1.SquashAndStretch.axis", "[0, 1, 0]"},
          {"kinema.v1.Vortex.axis", "[0, 1, 0]"},
      });
  for (const auto& [name, text] : kDefaults) {
    if (field.full_name() == name) return text;
  }
  const Descriptor* type = field.message_type();
  if (type == v1::Quaternion::descriptor()) return "[0, 0, 0, 1]";
  const bool is_one =
      type == v1::Extent3::descriptor() || type == v1::Extent2::descriptor() ||
      type == v1::Count3::descriptor() || type == v1::Count2::descriptor();
  return is_one ? "1" : "";
}

// Gives a message field its defaults, so that one part of it can be set.
absl::Status Materialize(Message& message, const Field& field) {
  // The default of a colour depends on what else the node has.
  if (field.message_type() == v1::Color::descriptor()) {
    return Invalid("the scene gives no {}, so set the whole colour",
                   Quoted(field.name()));
  }
  // That of a joint's axis depends on which hinge it is, or on its children; a
  // height field's resolution on where its heights come from; and a centre of
  // mass on the shape.
  if (field.full_name() == "kinema.v1.Hinge.axis" ||
      field.full_name() == "kinema.v1.Ball.axis" ||
      field.full_name() == "kinema.v1.HeightField.resolution" ||
      field.name() == "center_of_mass") {
    return Invalid("the scene gives no {}, so set the whole of it",
                   Quoted(field.name()));
  }
  const std::string_view text = DefaultOfTuple(field);
  if (text.empty()) return absl::OkStatus();
  KINEMA_ASSIGN_OR_RETURN(const Document document, Document::Parse(text));
  return MessageReader().ReadOne(document.root(), message, field);
}

std::optional<int> FindEntry(const Message& message, const Step& step) {
  const auto& reflection = *message.GetReflection();
  const Field* key = step.field->message_type()->map_key();
  if (key->cpp_type() != Field::CPPTYPE_STRING) return std::nullopt;
  for (int i = 0; i < reflection.FieldSize(message, step.field); ++i) {
    const Message& pair = reflection.GetRepeatedMessage(message, step.field, i);
    if (pair.GetReflection()->GetString(pair, key) == step.key) return i;
  }
  return std::nullopt;
}

// The key and value pair that a step names, made if need be.
absl::StatusOr<Message*> Entry(Message& message, const Step& step,
                               const std::string& key) {
  const auto& reflection = *message.GetReflection();
  if (const std::optional<int> index = FindEntry(message, step)) {
    return reflection.MutableRepeatedMessage(&message, step.field, *index);
  }
  const Field* key_field = step.field->message_type()->map_key();
  if (key_field->cpp_type() != Field::CPPTYPE_STRING) {
    return Invalid("set the whole of {}", Quoted(step.field->name()));
  }
  Message* pair = reflection.AddMessage(&message, step.field);
  pair->GetReflection()->SetString(pair, key_field, key);
  return pair;
}

absl::Status CheckIndex(const Message& message, const Field& field, int index,
                        bool may_append) {
  const int size = message.GetReflection()->FieldSize(message, &field);
  if (index < size || (may_append && index == size)) return absl::OkStatus();
  return Invalid("there is no such element; {} has {}", Quoted(field.name()),
                 size);
}

// The message that a step names. One that is absent is made, or if `make` is
// false gives null.
absl::StatusOr<Message*> Enter(Message& message, const Step& step, bool make) {
  const auto& reflection = *message.GetReflection();
  if (step.index) {
    KINEMA_RETURN_IF_ERROR(
        CheckIndex(message, *step.field, *step.index, /*may_append=*/false));
    return reflection.MutableRepeatedMessage(&message, step.field, *step.index);
  }
  if (step.key) {
    if (!make && !FindEntry(message, step)) return nullptr;
    KINEMA_ASSIGN_OR_RETURN(Message * pair, Entry(message, step, *step.key));
    return pair->GetReflection()->MutableMessage(pair, &ValueField(step));
  }
  if (!reflection.HasField(message, step.field)) {
    if (!make) return nullptr;
    KINEMA_RETURN_IF_ERROR(Materialize(message, *step.field));
  }
  return reflection.MutableMessage(&message, step.field);
}

void RemoveElement(Message& message, const Field& field, int index) {
  const auto& reflection = *message.GetReflection();
  for (int i = index + 1; i < reflection.FieldSize(message, &field); ++i) {
    reflection.SwapElements(&message, &field, i - 1, i);
  }
  reflection.RemoveLast(&message, &field);
}

absl::Status Clear(Message& message, const Step& step) {
  if (step.index) {
    KINEMA_RETURN_IF_ERROR(
        CheckIndex(message, *step.field, *step.index, /*may_append=*/false));
    RemoveElement(message, *step.field, *step.index);
  } else if (!step.key) {
    message.GetReflection()->ClearField(&message, step.field);
  } else if (const std::optional<int> index = FindEntry(message, step)) {
    RemoveElement(message, *step.field, *index);
  }
  return absl::OkStatus();
}

absl::Status Set(Message& message, const Step& step, Value value) {
  const auto& reflection = *message.GetReflection();
  if (step.key) {
    KINEMA_ASSIGN_OR_RETURN(Message * pair, Entry(message, step, *step.key));
    return Set(*pair, {&ValueField(step)}, value);
  }
  if (!step.index) {
    reflection.ClearField(&message, step.field);
    return MessageReader().ReadField(value, message, *step.field);
  }
  KINEMA_RETURN_IF_ERROR(
      CheckIndex(message, *step.field, *step.index, /*may_append=*/true));
  KINEMA_RETURN_IF_ERROR(MessageReader().ReadOne(value, message, *step.field));
  const int last = reflection.FieldSize(message, step.field) - 1;
  if (*step.index != last) {
    reflection.SwapElements(&message, step.field, *step.index, last);
    reflection.RemoveLast(&message, step.field);
  }
  return absl::OkStatus();
}

// Text needs no quotes, whatever YAML would make of its colons and brackets.
absl::StatusOr<Document> ParseValueFor(const Step& step,
                                       const std::string& text) {
  const Field& field = ValueField(step);
  const bool is_bare_text = field.cpp_type() == Field::CPPTYPE_STRING &&
                            (!field.is_repeated() || step.index) &&
                            text != "null" && !text.starts_with('"') &&
                            !text.starts_with('\'');
  if (!is_bare_text) return Document::ParseValue(text);
  return Document::Parse(
      fmt::format("'{}'", absl::StrReplaceAll(text, {{"'", "''"}})));
}

absl::Status Apply(std::span<const Step> steps, const std::string& text,
                   const std::string& origin, LocatedScene& located) {
  const Step& last = steps.back();
  KINEMA_ASSIGN_OR_RETURN(const Document document, ParseValueFor(last, text));
  const bool clears = document.root().Is(Value::Kind::kNull);
  Message* message = &located.scene;
  for (const Step& step : steps.first(steps.size() - 1)) {
    KINEMA_ASSIGN_OR_RETURN(message, Enter(*message, step, /*make=*/!clears));
    if (message == nullptr) return absl::OkStatus();
  }
  KINEMA_RETURN_IF_ERROR(clears ? Clear(*message, last)
                                : Set(*message, last, document.root()));
  const std::string path = PathOf(steps);
  if (clears && last.index) {
    located.source.RemoveElement(path.substr(0, path.rfind('[')), *last.index);
  } else {
    located.source.Replace(path, origin);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ApplyOverride(const v1::Override& override, LocatedScene& scene) {
  const std::string origin = fmt::format(
      "override {}", Quoted(override.field() + "=" + override.value()));
  const auto steps = Resolve(scene.scene, override.field());
  const absl::Status status =
      steps.ok() ? InField(PathOf(*steps),
                           Apply(*steps, override.value(), origin, scene))
                 : steps.status();
  SourceMap outside_the_file;
  outside_the_file.Replace("", origin);
  return outside_the_file.Locate(status);
}

}  // namespace kinema::text
