#include "server/text/scene_text.h"

#include <string>
#include <utility>
#include <vector>

#include "core/base/names.h"
#include "core/base/status.h"
#include "server/text/document.h"
#include "server/text/message_reader.h"
#include "server/text/protobuf_text.h"

namespace kinema::text {
namespace {

using Kind = Value::Kind;

absl::Status FillScene(std::string_view name, std::string_view content,
                       const Limits& limits, LocatedScene& located) {
  if (IsProtobufTextName(name)) {
    return ReadProtobufText(content, "", located.scene, located.source, limits);
  }
  KINEMA_ASSIGN_OR_RETURN(const Document document,
                          Document::Parse(content, limits));
  const Value root = document.root();
  if (root.Is(Kind::kBlank)) return Invalid("the file is empty");
  if (!root.Is(Kind::kMap)) {
    return AtLine(root.line(),
                  Invalid("this is not a scene, which is a map of fields such "
                          "as \"nodes\""));
  }
  return MessageReader(&located.source).ReadMessage(root, located.scene);
}

bool HasNodesKey(Value value) {
  for (size_t i = 0; value.Is(Kind::kMap) && i < value.size(); ++i) {
    if (value.key(i).text() == "nodes") return true;
  }
  return false;
}

absl::Status FillNodesFromYaml(std::string_view content, const Limits& limits,
                               LocatedScene& located) {
  KINEMA_ASSIGN_OR_RETURN(const Document document,
                          Document::Parse(content, limits));
  MessageReader reader(&located.source);
  if (HasNodesKey(document.root())) {
    return reader.ReadMessage(document.root(), located.scene);
  }
  return reader.ReadNamedField(document.root(), located.scene,
                               *v1::Scene::descriptor()->FindFieldByNumber(
                                   v1::Scene::kNodesFieldNumber));
}

absl::Status FillNodesFromProtobufText(std::string_view content,
                                       const Limits& limits,
                                       LocatedScene& located) {
  absl::Status as_scene =
      ReadProtobufText(content, "", located.scene, located.source, limits);
  if (as_scene.ok() || !located.scene.nodes().empty()) return as_scene;
  located.scene.Clear();
  return ReadProtobufText(content, "nodes[0]", *located.scene.add_nodes(),
                          located.source, limits);
}

absl::Status FillNodes(std::string_view name, std::string_view content,
                       const Limits& limits, LocatedScene& located) {
  KINEMA_RETURN_IF_ERROR(
      IsProtobufTextName(name)
          ? FillNodesFromProtobufText(content, limits, located)
          : FillNodesFromYaml(content, limits, located));
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  v1::Scene::GetReflection()->ListFields(located.scene, &fields);
  for (const auto* field : fields) {
    if (field->number() != v1::Scene::kNodesFieldNumber &&
        field->number() != v1::Scene::kDescriptionFieldNumber) {
      return InField(field->name(), Invalid("only nodes can be added"));
    }
  }
  if (located.scene.nodes().empty()) return Invalid("there are no nodes");
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<LocatedScene> ReadScene(std::string_view name,
                                       std::string_view content,
                                       const Limits& limits) {
  LocatedScene located{.source = SourceMap(std::string(name))};
  const absl::Status status = FillScene(name, content, limits, located);
  if (!status.ok()) return located.source.Locate(status);
  return located;
}

absl::StatusOr<LocatedScene> ReadNodes(std::string_view name,
                                       std::string_view content,
                                       const Limits& limits) {
  LocatedScene located{.source = SourceMap(std::string(name))};
  const absl::Status status = FillNodes(name, content, limits, located);
  if (!status.ok()) return located.source.Locate(status);
  return located;
}

absl::StatusOr<v1::SetProperty> ReadPropertyValue(std::string_view content) {
  const auto read = [&](v1::SetProperty& property) -> absl::Status {
    KINEMA_ASSIGN_OR_RETURN(const Document document,
                            Document::ParseValue(content));
    const Value root = document.root();
    MessageReader reader;
    if (root.Is(Kind::kMap)) {
      if (v1::Vec3 v; MessageReader().ReadMessage(root, v).ok()) {
        for (const double part : {v.x(), v.y(), v.z()})
          property.add_value(part);
        return absl::OkStatus();
      }
      if (v1::Color c; MessageReader().ReadMessage(root, c).ok()) {
        for (const double part : {c.r(), c.g(), c.b()})
          property.add_value(part);
        if (c.has_a()) property.add_value(c.a());
        return absl::OkStatus();
      }
      return reader.ReadMessage(root, *property.mutable_rotation());
    }
    KINEMA_RETURN_IF_ERROR(
        reader.ReadField(root, property,
                         *v1::SetProperty::descriptor()->FindFieldByNumber(
                             v1::SetProperty::kValueFieldNumber)));
    return property.value().empty() ? Invalid("there is no value")
                                    : absl::OkStatus();
  };
  v1::SetProperty property;
  const absl::Status status = read(property);
  // A line or a path within the value would mislead the caller's source map.
  if (!status.ok()) return absl::Status(status.code(), status.message());
  return property;
}

}  // namespace kinema::text
