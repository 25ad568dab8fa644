#include "client/cli/plain_text.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

using Row = std::vector<std::string>;

// Names come from files, and must not be able to steer the terminal.
std::string Printable(std::string_view text) {
  std::string printable(text);
  std::ranges::replace_if(printable, absl::ascii_iscntrl, ' ');
  return printable;
}

size_t Letters(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](char c) { return (c & 0xC0) != 0x80; });
}

std::string Table(const std::vector<Row>& rows) {
  std::vector<size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], Letters(row[i]));
    }
  }
  std::string table;
  for (const Row& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      line += Printable(row[i]);
      line.append(widths[i] - Letters(row[i]) + 2, ' ');
    }
    absl::StripTrailingAsciiWhitespace(&line);
    table += line + '\n';
  }
  return table;
}

std::string Short(double number) {
  const bool is_count = number == std::trunc(number) && std::abs(number) < 1e15;
  return is_count ? fmt::format("{:.0f}", number + 0.0)
                  : fmt::format("{:.6g}", number);
}

// To four places, which hides rounding noise such as 1e-9.
std::string Rounded(double number) {
  return Short(std::round(number * 1e4) / 1e4);
}

template <typename Numbers>
std::string List(const Numbers& numbers, std::string (*format)(double)) {
  Row parts;
  for (const double number : numbers) parts.push_back(format(number));
  return parts.size() == 1 ? parts[0] : "[" + absl::StrJoin(parts, ", ") + "]";
}

std::string PointCount(const sdk::Node& node) {
  const size_t count = node.point_count();
  switch (node.point_kind) {
    case sdk::PointKind::kVertices:
      return count == 1 ? "1 vertex" : fmt::format("{} vertices", count);
    case sdk::PointKind::kCopies:
      return count == 1 ? "1 copy" : fmt::format("{} copies", count);
    case sdk::PointKind::kPoints:
      return Counted(count, "point");
    case sdk::PointKind::kNone:
      break;
  }
  return "";
}

std::string DescribeCamera(const v1::CameraDrawable& camera, bool active) {
  return fmt::format(
      "{}camera ({} degrees, {}from {} to {} m)", active ? "active " : "",
      Short(camera.field_of_view_degrees()),
      camera.aspect() > 0 ? "aspect " + Short(camera.aspect()) + ", " : "",
      Short(camera.near()), Short(camera.far()));
}

std::string Contents(const sdk::Node& node, bool is_active_camera) {
  Row parts;
  if (node.camera != nullptr) {
    parts.push_back(DescribeCamera(*node.camera, is_active_camera));
  }
  if (node.light != nullptr) {
    parts.push_back(fmt::format("{} light (intensity {})",
                                LightKindName(*node.light),
                                Short(node.light->intensity())));
  }
  if (!node.joints.empty()) {
    parts.push_back(Counted(node.joints.size(), "joint"));
  }
  if (node.point_kind != sdk::PointKind::kNone) {
    parts.push_back(PointCount(node));
  }
  for (const auto& [name, value] : node.signals) {
    parts.push_back(fmt::format("{}={}", name, Short(value)));
  }
  return absl::StrJoin(parts, ", ");
}

std::string Moment(uint64_t step, double time) {
  return fmt::format("step {} ({} s)", step, Rounded(time));
}

// What there is to add to the activity, if anything.
std::string Remark(const v1::Session& session) {
  if (!session.fault().empty()) return "fault: " + session.fault();
  if (session.running_slow()) {
    return fmt::format("running slow, at speed {:.2g} of {}",
                       session.achieved_speed(), Short(session.speed()));
  }
  if (session.activity() == v1::ACTIVITY_PLAYING && session.speed() != 1) {
    return "speed " + Short(session.speed());
  }
  return "";
}

std::string Limits(const v1::Property& property) {
  Row parts;
  if (property.has_min()) parts.push_back("at least " + Short(property.min()));
  if (property.has_max()) parts.push_back("at most " + Short(property.max()));
  if (property.tracked()) parts.emplace_back("driven by a track");
  return absl::StrJoin(parts, ", ");
}

}  // namespace

std::string_view ActivityName(const v1::Session& session) {
  switch (session.activity()) {
    case v1::ACTIVITY_PAUSED:
      return "paused";
    case v1::ACTIVITY_STEPPING:
      return "stepping";
    case v1::ACTIVITY_PLAYING:
      return "playing";
    default:
      return "unknown";
  }
}

std::string_view LightKindName(const v1::LightDrawable& light) {
  if (light.kind() == v1::LIGHT_KIND_SPOT) return "spot";
  return light.kind() == v1::LIGHT_KIND_DIRECTIONAL ? "directional" : "point";
}

std::string Counted(size_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string SessionLine(const v1::Session& session) {
  const std::string remark = Remark(session);
  return Printable(fmt::format("{}: {} at {}{}{}", session.name(),
                               ActivityName(session),
                               Moment(session.step(), session.time()),
                               remark.empty() ? "" : ", ", remark)) +
         '\n';
}

std::string SessionTable(std::span<const v1::Session> sessions) {
  std::vector<Row> rows = {
      {"NAME", "ACTIVITY", "STEP", "TIME", "NODES", "WATCHERS", ""}};
  for (const v1::Session& session : sessions) {
    rows.push_back({session.name(), std::string(ActivityName(session)),
                    std::to_string(session.step()), Rounded(session.time()),
                    std::to_string(session.node_count()),
                    std::to_string(session.watcher_count()), Remark(session)});
  }
  return Table(rows);
}

std::string FrameTable(const v1::Session& session,
                       const sdk::FrameDecoder& decoder) {
  const v1::Frame& frame = decoder.frame();
  std::vector<Row> rows = {{"NODE", "POSITION", "ROTATION", "CONTENTS"}};
  const sdk::Node* camera = decoder.ActiveCamera();
  for (const sdk::Node& node : decoder.nodes()) {
    rows.push_back({std::string(node.name), List(node.position, Rounded),
                    List(node.rotation, Rounded),
                    Contents(node, &node == camera)});
  }
  return fmt::format("{}, hash {}, computed in {:.3f} s\n{}",
                     Moment(frame.step(), frame.time()), frame.hash(),
                     session.compute_seconds(), Table(rows));
}

std::string FrameLine(const sdk::FrameDecoder& decoder, size_t most_nodes) {
  const std::vector<sdk::Node>& nodes = decoder.nodes();
  const size_t shown = std::min(nodes.size(), most_nodes);
  std::string line = Moment(decoder.frame().step(), decoder.frame().time());
  if (const sdk::Node* camera = decoder.ActiveCamera()) {
    line += " through " + Printable(camera->name);
  }
  for (const sdk::Node& node : std::span(nodes).first(shown)) {
    line += fmt::format("  {} {}", Printable(node.name),
                        node.point_kind == sdk::PointKind::kPoints
                            ? PointCount(node)
                            : List(node.position, Rounded));
  }
  if (shown < nodes.size()) {
    line += fmt::format("  and {} more", nodes.size() - shown);
  }
  return line + '\n';
}

std::string PropertyTable(
    const google::protobuf::RepeatedPtrField<v1::Property>& properties) {
  std::vector<Row> rows = {{"PROPERTY", "VALUE", ""}};
  for (const v1::Property& property : properties) {
    rows.push_back(
        {property.target(), List(property.value(), Short), Limits(property)});
  }
  return Table(rows);
}

}  // namespace kinema::cli
