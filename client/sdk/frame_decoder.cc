#include "client/sdk/frame_decoder.h"

#include <algorithm>
#include <utility>

#include "fmt/core.h"
#include "proto/wire/compact_nodes.h"

namespace kinema::sdk {
namespace {

using Floats = google::protobuf::RepeatedField<float>;

constexpr int kMatrixSize = 12;
constexpr int kOrigin = 9;

// The images of X, Y and Z, then the origin.
using Matrix = std::array<double, kMatrixSize>;

Matrix WorldMatrix(const v1::NodeFrame& node) {
  Matrix m{};
  if (!node.matrix().empty()) {
    std::ranges::copy(node.matrix(), m.begin());
    return m;
  }
  const double x = node.rotation(0);
  const double y = node.rotation(1);
  const double z = node.rotation(2);
  const double w = node.rotation(3);
  // clang-format off
  m = {1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y),
       2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x),
       2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y),
       node.position(0), node.position(1), node.position(2)};
  // clang-format on
  if (node.scale().empty()) return m;
  for (int i = 0; i < kOrigin; ++i) m[i] *= node.scale(i / 3);
  return m;
}

bool HasPlacement(const v1::NodeFrame& node) {
  return node.position_size() == 3 && node.rotation_size() == 4 &&
         (node.scale().empty() || node.scale_size() == 3) &&
         (node.matrix().empty() || node.matrix_size() == kMatrixSize);
}

bool ReadVector(const Floats& numbers,
                std::optional<std::array<float, 3>>& vector) {
  if (numbers.size() == 3) vector = {numbers[0], numbers[1], numbers[2]};
  return vector || numbers.empty();
}

bool IsWhole(const v1::VolumeDrawable& volume) {
  if (volume.resolution_size() != 3 || volume.size_size() != 3) return false;
  double cells = 1;
  for (const uint32_t count : volume.resolution()) cells *= count;
  return (volume.distances().empty()
              ? volume.density_size() == cells
              : volume.distances_size() == cells && volume.density().empty()) &&
         (volume.heat().empty() || volume.heat_size() == cells) &&
         (volume.velocities().empty() || volume.velocities_size() == 3 * cells);
}

std::pair<PointKind, const Floats*> PointsOf(const v1::Drawable& drawable) {
  if (drawable.has_points()) {
    return {PointKind::kPoints, &drawable.points().positions()};
  }
  if (drawable.has_instances()) {
    return {PointKind::kCopies, &drawable.instances().positions()};
  }
  // The kinds that the drawable is not have empty defaults.
  for (const v1::Vertices* vertices :
       {&drawable.mesh().vertices(), &drawable.skeleton().vertices(),
        &drawable.curves().vertices()}) {
    if (!vertices->positions().empty()) {
      return {PointKind::kVertices, &vertices->positions()};
    }
  }
  return {PointKind::kNone, nullptr};
}

bool AddPoints(const v1::Drawable& drawable, Node& node) {
  const auto [kind, positions] = PointsOf(drawable);
  if (positions == nullptr || kind < node.point_kind) return true;
  if (kind > node.point_kind) node.points.clear();
  node.point_kind = kind;
  if (!positions->empty()) {
    node.points.emplace_back(positions->data(), positions->size());
  }
  return positions->size() % 3 == 0;
}

}  // namespace

size_t Node::point_count() const {
  size_t floats = 0;
  for (const std::span<const float> run : points) floats += run.size();
  return floats / 3;
}

absl::Status FrameDecoder::ExpandNodes() {
  if (!frame_.compact_nodes().is_difference()) compact_.clear();
  absl::StatusOr<wire::CompactNodes> nodes = wire::UnpackNodes(
      frame_.compact_nodes().data(), std::exchange(compact_, {}));
  if (!nodes.ok()) return nodes.status();
  compact_ = *std::move(nodes);
  frame_.clear_compact_nodes();
  for (const auto& node : compact_) {
    if (!frame_.add_nodes()->ParseFromString(node->Expand()))
      return absl::DataLossError("a compact node is malformed");
  }
  return absl::OkStatus();
}

absl::Status FrameDecoder::Take(v1::Frame frame) {
  nodes_.clear();
  signals_.clear();
  frame_ = std::move(frame);
  for (const auto& [name, value] : frame_.signals()) signals_[name] = value;
  for (const uint64_t id : frame_.released_resources()) resources_.erase(id);
  for (v1::Resource& resource : *frame_.mutable_resources()) {
    const uint64_t id = resource.id();
    resources_[id] = std::move(resource);
  }
  frame_.clear_resources();
  if (frame_.has_compact_nodes()) {
    if (absl::Status expanded = ExpandNodes(); !expanded.ok()) return expanded;
  }

  nodes_.reserve(frame_.nodes_size());
  for (const v1::NodeFrame& source : frame_.nodes()) {
    if (Decode(source, nodes_.emplace_back())) continue;
    nodes_.clear();
    return absl::DataLossError(
        fmt::format("the server's frame of node \"{}\" at step {} is malformed",
                    source.name(), frame_.step()));
  }
  return absl::OkStatus();
}

const Node* FrameDecoder::ActiveCamera() const {
  for (int i = 0; std::cmp_less(i, nodes_.size()); ++i) {
    if (nodes_[i].camera != nullptr && frame_.nodes(i).id() == frame_.camera())
      return &nodes_[i];
  }
  return nullptr;
}

const v1::Resource* FrameDecoder::Find(uint64_t id) const {
  const auto found = resources_.find(id);
  return found == resources_.end() ? nullptr : &found->second;
}

bool FrameDecoder::Decode(const v1::NodeFrame& source, Node& node) const {
  if (!HasPlacement(source) || !ReadVector(source.velocity(), node.velocity) ||
      !ReadVector(source.angular_velocity(), node.angular_velocity)) {
    return false;
  }
  node.name = source.name();
  std::ranges::copy(source.position(), node.position.begin());
  std::ranges::copy(source.rotation(), node.rotation.begin());
  for (const auto& [name, value] : source.signals()) node.signals[name] = value;
  for (const v1::Drawable& drawable : source.drawables()) {
    if (drawable.has_camera()) node.camera = &drawable.camera();
    if (drawable.has_light()) node.light = &drawable.light();
    if (drawable.has_volume()) node.volume = &drawable.volume();
  }
  if (node.volume != nullptr && !IsWhole(*node.volume)) return false;
  if (node.light != nullptr && node.light->color_size() != 3) return false;
  return std::ranges::all_of(
      source.drawables(), [&](const v1::Drawable& drawable) {
        return AddPoints(drawable, node) &&
               (!drawable.has_skeleton() ||
                !drawable.instances().poses().empty() ||
                AddJoints(source, drawable.skeleton(), node));
      });
}

bool FrameDecoder::AddJoints(const v1::NodeFrame& source,
                             const v1::SkeletonDrawable& skeleton,
                             Node& node) const {
  const v1::Resource* resource = Find(skeleton.rig());
  if (resource == nullptr || !resource->has_rig()) return false;
  const auto& joints = resource->rig().joints();
  const Floats& matrices = skeleton.joint_matrices();
  if (matrices.size() != int64_t{kMatrixSize} * joints.size()) return false;
  const Matrix world = WorldMatrix(source);
  for (int i = 0; i < joints.size(); ++i) {
    const float* local = &matrices[(i * kMatrixSize) + kOrigin];
    Joint& joint = node.joints.emplace_back(Joint{.name = joints[i].name()});
    for (int axis = 0; axis < 3; ++axis) {
      joint.position[axis] = static_cast<float>(
          (world[axis] * local[0]) + (world[3 + axis] * local[1]) +
          (world[6 + axis] * local[2]) + world[kOrigin + axis]);
    }
  }
  return true;
}

}  // namespace kinema::sdk
