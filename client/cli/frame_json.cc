#include "client/cli/frame_json.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>
#include <string_view>

#include "client/cli/plain_text.h"
#include "fmt/core.h"

// JSON libraries hold a tree of doubles: that would print a float with the
// digits of a double, and take a heap block for each of a million points.

namespace kinema::cli {
namespace {

constexpr size_t kLongestNumber = 24;

template <typename T>
char* WriteNumber(T number, char* out) {
  if (!std::isfinite(number)) return std::copy_n("null", 4, out);
  // Adding zero turns -0 into 0.
  return std::to_chars(out, out + kLongestNumber, number + T{0}).ptr;
}

// Always with a point or an exponent, so that its type does not vary.
std::string Real(double number) {
  std::array<char, kLongestNumber> digits{};
  const std::string text(digits.data(), WriteNumber(number, digits.data()));
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string Quoted(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ') {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(c));
      continue;
    }
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

template <size_t kCount>
void AppendVector(std::span<const float, kCount> numbers, std::string& json) {
  std::array<char, kCount*(kLongestNumber + 2)> text{};
  char* end = text.data();
  *end++ = '[';
  for (const float number : numbers) {
    end = WriteNumber(number, end);
    *end++ = ',';
    *end++ = ' ';
  }
  end[-2] = ']';
  json.append(text.data(), end - 1 - text.data());
}

// Starts a member or an element.
void Separate(std::string& json) {
  if (json.back() != '{' && json.back() != '[') json += ", ";
}

void AppendKey(std::string_view key, std::string& json) {
  Separate(json);
  json += Quoted(key);
  json += ": ";
}

void AppendPoints(const sdk::Node& node, std::string& json) {
  json += '[';
  for (const std::span<const float> run : node.points) {
    for (size_t i = 0; i < run.size(); i += 3) {
      Separate(json);
      AppendVector(run.subspan(i).first<3>(), json);
    }
  }
  json += ']';
}

template <typename T>
void AppendNumber(std::string_view key, T number, std::string& json) {
  AppendKey(key, json);
  std::array<char, kLongestNumber> digits{};
  json.append(digits.data(), WriteNumber(number, digits.data()));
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

void AppendNode(const sdk::Node& node, std::string& json) {
  json += "{\"position\": ";
  AppendVector<3>(node.position, json);
  AppendKey("rotation", json);
  AppendVector<4>(node.rotation, json);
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
    AppendKey("points", json);
    AppendPoints(node, json);
  }
  if (!node.signals.empty()) {
    json += ", \"signals\": {";
    for (const auto& [name, value] : node.signals) {
      AppendNumber(name, value, json);
    }
    json += '}';
  }
  json += '}';
}

}  // namespace

std::string FrameJson(const v1::Session& session,
                      const sdk::FrameDecoder& decoder) {
  const v1::Frame& frame = decoder.frame();
  std::string json = fmt::format(
      R"({{"step": {}, "time": {}, "hash": {}, "compute_seconds": {}, )",
      frame.step(), Real(frame.time()), Quoted(frame.hash()),
      Real(session.compute_seconds()));
  if (const sdk::Node* camera = decoder.ActiveCamera()) {
    json += fmt::format(R"("camera": {}, )", Quoted(camera->name));
  }
  json += R"("nodes": {)";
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
  return fmt::format(
      R"({{"name": {}, "activity": "{}", "step": {}, "time": {}, "rate": {}, )"
      R"("running_slow": {}, "fault": {}, "nodes": {}, "watchers": {}}})"
      "\n",
      Quoted(session.name()), ActivityName(session), session.step(),
      Real(session.time()), Real(session.rate()), session.running_slow(),
      Quoted(session.fault()), session.node_count(), session.watcher_count());
}

}  // namespace kinema::cli
