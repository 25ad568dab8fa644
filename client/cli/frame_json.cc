#include "client/cli/frame_json.h"

#include <array>
#include <span>
#include <string_view>

#include "client/cli/answers.h"
#include "client/cli/json_writing.h"
#include "client/cli/plain_text.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

void AppendVectors(std::string_view key,
                   std::span<const std::span<const float>> runs,
                   std::string& json) {
  AppendKey(key, json);
  json += '[';
  for (const std::span<const float> run : runs) {
    for (size_t i = 0; i < run.size(); i += 3) {
      Separate(json);
      AppendVector(run.subspan(i).first<3>(), json);
    }
  }
  json += ']';
}

void AppendCells(std::string_view key, std::span<const float> cells,
                 std::string& json) {
  if (cells.empty()) return;
  AppendArray(
      key, cells, [](float cell, std::string& out) { AppendNumber(cell, out); },
      json);
}

void AppendVolume(const v1::VolumeDrawable& volume, std::string& json) {
  const auto all = [](const auto& field) {
    return std::span<const float>(field.data(), field.size());
  };
  json += fmt::format(R"(, "volume": {{"resolution": [{}, {}, {}])",
                      volume.resolution(0), volume.resolution(1),
                      volume.resolution(2));
  AppendKey("size", json);
  AppendVector(all(volume.size()).first<3>(), json);
  AppendCells("density", all(volume.density()), json);
  AppendCells("heat", all(volume.heat()), json);
  AppendCells("distances", all(volume.distances()), json);
  if (!volume.velocities().empty())
    AppendVectors("velocities", std::array{all(volume.velocities())}, json);
  json += '}';
}

void AppendCamera(const v1::CameraDrawable& camera, std::string& json) {
  json += ", \"camera\": {";
  AppendNumber("field_of_view_degrees", camera.field_of_view_degrees(), json);
  AppendNumber("aspect", camera.aspect(), json);
  AppendNumber("near", camera.near(), json);
  AppendNumber("far", camera.far(), json);
  json += '}';
}

void AppendLight(const v1::LightDrawable& light, std::string& json) {
  json += R"(, "light": {"kind": )" + Quoted(LightKindName(light));
  AppendKey("color", json);
  AppendVector(std::span<const float, 3>(light.color().data(), 3), json);
  AppendNumber("intensity", light.intensity(), json);
  if (light.kind() == v1::LIGHT_KIND_SPOT) {
    AppendNumber("cone_degrees", light.cone_degrees(), json);
    AppendNumber("softness", light.softness(), json);
  }
  json += fmt::format(R"(, "shadows": {}}})", light.shadows());
}

void AppendSignals(const sdk::Signals& signals, std::string& json) {
  if (signals.empty()) return;
  json += ", \"signals\": {";
  for (const auto& [name, value] : signals) AppendNumber(name, value, json);
  json += '}';
}

void AppendNode(const sdk::Node& node, std::string& json) {
  json += "{\"position\": ";
  AppendVector<3>(node.position, json);
  AppendKey("rotation", json);
  AppendVector<4>(node.rotation, json);
  if (node.velocity) {
    AppendKey("velocity", json);
    AppendVector<3>(*node.velocity, json);
  }
  if (node.angular_velocity) {
    AppendKey("angular_velocity", json);
    AppendVector<3>(*node.angular_velocity, json);
  }
  if (node.camera != nullptr) AppendCamera(*node.camera, json);
  if (node.light != nullptr) AppendLight(*node.light, json);
  if (!node.joints.empty()) {
    json += ", \"joints\": {";
    for (const sdk::Joint& joint : node.joints) {
      AppendKey(joint.name, json);
      AppendVector<3>(joint.position, json);
    }
    json += '}';
  }
  if (node.point_kind != sdk::PointKind::kNone) {
    AppendVectors("points", node.points, json);
  }
  if (node.volume != nullptr) AppendVolume(*node.volume, json);
  AppendSignals(node.signals, json);
  json += '}';
}

}  // namespace

std::string FrameJson(const v1::Session& session,
                      const sdk::FrameDecoder& decoder, bool events) {
  const v1::Frame& frame = decoder.frame();
  std::string json = fmt::format(
      R"({{"step": {}, "time": {}, "hash": {}, "compute_seconds": {})",
      frame.step(), Real(frame.time()), Quoted(frame.hash()),
      Real(session.compute_seconds()));
  if (const sdk::Node* camera = decoder.ActiveCamera()) {
    json += fmt::format(R"(, "camera": {})", Quoted(camera->name));
  }
  AppendSignals(decoder.signals(), json);
  if (events) AppendEvents(frame.events(), json);
  json += R"(, "nodes": {)";
  // Enough for most points, which spares copying a line of tens of megabytes.
  constexpr size_t kBytesPerPoint = 44;
  size_t points = 0;
  for (const sdk::Node& node : decoder.nodes()) {
    points += node.point_count() + node.joints.size() + 4;
  }
  json.reserve(json.size() + (points * kBytesPerPoint));
  for (const sdk::Node& node : decoder.nodes()) {
    AppendKey(node.name, json);
    AppendNode(node, json);
  }
  json += "}}\n";
  return json;
}

std::string SessionJson(const v1::Session& session) {
  std::string labels = "{";
  for (const auto& [key, value] :
       std::map<std::string, std::string>(session.options().labels().begin(),
                                          session.options().labels().end())) {
    AppendKey(key, labels);
    labels += Quoted(value);
  }
  return fmt::format(
      R"({{"name": {}, "activity": "{}", "step": {}, "time": {}, "rate": {}, )"
      R"("running_slow": {}, "fault": {}, "nodes": {}, "watchers": {}, )"
      R"("first_step": {}, "last_step": {}, "revision": {}, "seed": {}, )"
      R"("stored": {}, "dormant": {}, "warning": {}, "labels": {}}}}})"
      "\n",
      Quoted(session.name()), ActivityName(session), session.step(),
      Real(session.time()), Real(session.rate()), session.running_slow(),
      Quoted(session.fault()), session.node_count(), session.watcher_count(),
      session.first_step(), session.last_step(), session.revision(),
      session.seed(), session.options().storage() == v1::STORAGE_DISK,
      session.dormant(), Quoted(session.warning()), labels);
}

}  // namespace kinema::cli
