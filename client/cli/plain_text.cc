#include "client/cli/plain_text.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_join.h"
#include "client/cli/text_layout.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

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

// Three whose names differ only in `_x`, `_y` and `_z` show as one vector.
void DescribeSignals(const sdk::Signals& signals, Row& parts) {
  for (const auto& [name, value] : signals) {
    const std::string stem(name.substr(0, name.rfind('_')));
    std::vector<double> vector;
    bool is_axis = false;
    for (const char* axis : {"_x", "_y", "_z"}) {
      const auto found = signals.find(stem + axis);
      if (found == signals.end()) break;
      vector.push_back(found->second);
      is_axis = is_axis || found->first == name;
    }
    if (!is_axis || vector.size() < 3) {
      parts.push_back(fmt::format("{}={}", name, Short(value)));
    } else if (name.ends_with('x')) {
      parts.push_back(fmt::format("{}={}", stem, List(vector, Rounded)));
    }
  }
}

// Its velocities stand in for the sums that every body has.
void DescribeBodies(const sdk::Node& node, Row& parts) {
  sdk::Signals others = node.signals;
  const double asleep = others["asleep"];
  if (node.angular_velocity && asleep > 0) {
    parts.emplace_back("asleep");
  } else {
    parts.push_back("velocity " + List(*node.velocity, Rounded));
    if (node.angular_velocity) {
      parts.push_back("spin " + List(*node.angular_velocity, Rounded));
    }
    if (asleep > 0) parts.push_back(Short(asleep) + " asleep");
  }
  std::erase_if(others, [](const auto& signal) {
    const std::string_view name = signal.first;
    return name == "asleep" || name == "mass" || name == "kinetic_energy" ||
           name == "potential_energy" || name.starts_with("momentum_") ||
           name.starts_with("angular_momentum_");
  });
  DescribeSignals(others, parts);
}

std::string WorldLine(const sdk::Signals& signals) {
  if (signals.empty()) return "";
  Row parts;
  DescribeSignals(signals, parts);
  return Printable("in all: " + absl::StrJoin(parts, ", ")) + '\n';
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
  if (node.volume != nullptr) {
    parts.push_back(absl::StrJoin(node.volume->resolution(), " x ") + " cells");
  }
  if (!node.joints.empty()) {
    parts.push_back(Counted(node.joints.size(), "joint"));
  }
  if (node.point_kind != sdk::PointKind::kNone) {
    parts.push_back(PointCount(node));
  }
  if (node.velocity) {
    DescribeBodies(node, parts);
  } else {
    DescribeSignals(node.signals, parts);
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
  if (session.last_step() > session.step())
    return fmt::format("recorded up to step {}", session.last_step());
  return session.dormant() ? "dormant" : "";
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
                    std::to_string(session.watcher_count()),
                    session.warning().empty() || !session.fault().empty()
                        ? Remark(session)
                        : "warning: " + session.warning()});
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
  return fmt::format("{}, hash {}, computed in {:.3f} s\n{}{}",
                     Moment(frame.step(), frame.time()), frame.hash(),
                     session.compute_seconds(), Table(rows),
                     WorldLine(decoder.signals()));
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
