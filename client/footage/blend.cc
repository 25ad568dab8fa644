#include "client/footage/blend.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace kinema::footage {
namespace {

using Ids = google::protobuf::RepeatedField<uint32_t>;

// Calls `visit(i, j)` for each of `count` things that is also among the others.
template <typename Visit>
void ForEachMatch(const Ids& ids, size_t count, const Ids& other_ids,
                  size_t other_count, const Visit& visit) {
  if (std::ranges::equal(ids, other_ids)) {
    for (size_t i = 0; i < std::min(count, other_count); ++i) visit(i, i);
    return;
  }
  const auto id = [](const Ids& list, size_t i) {
    return list.empty() ? static_cast<uint32_t>(i) : list[static_cast<int>(i)];
  };
  std::unordered_map<uint32_t, size_t> index(other_count);
  for (size_t j = 0; j < other_count; ++j) index[id(other_ids, j)] = j;
  for (size_t i = 0; i < count; ++i) {
    if (const auto found = index.find(id(ids, i)); found != index.end())
      visit(i, found->second);
  }
}

class Blender {
 public:
  explicit Blender(float share) : share_(share) {}

  void Mix(v1::NodeFrame& node, const v1::NodeFrame& other) const {
    Mix(*node.mutable_position(), other.position());
    Turn(*node.mutable_rotation(), 0, QuatAt(other.rotation()));
    if (!node.scale().empty() || !other.scale().empty()) {
      node.mutable_scale()->Resize(3, 1);
      Move(*node.mutable_scale(), 0, Pose::Of(other).scale);
    }
    Mix(*node.mutable_matrix(), other.matrix());
    Mix(*node.mutable_velocity(), other.velocity());
    Mix(*node.mutable_angular_velocity(), other.angular_velocity());
    for (int i = 0; i < std::min(node.drawables_size(), other.drawables_size());
         ++i) {
      if (node.drawables(i).kind_case() == other.drawables(i).kind_case())
        Mix(*node.mutable_drawables(i), other.drawables(i));
    }
  }

 private:
  void Mix(Floats& numbers, const Floats& other) const {
    if (numbers.size() != other.size()) return;
    for (int i = 0; i < numbers.size(); ++i)
      numbers[i] = std::lerp(numbers[i], other[i], share_);
  }

  static void Put(Floats& numbers, size_t index, Vec3 value) {
    std::copy_n(&value.x, 3, numbers.mutable_data() + 3 * index);
  }

  void Move(Floats& numbers, size_t index, Vec3 to) const {
    const Vec3 from = Vec3At(numbers, index);
    Put(numbers, index, from + (to - from) * share_);
  }

  void Turn(Floats& numbers, size_t index, Quat to) const {
    const Quat from = QuatAt(numbers, index);
    if (from == to) return;
    const Quat turned = normalize(slerp(from, to, share_));
    std::ranges::copy(std::array{turned.x, turned.y, turned.z, turned.w},
                      numbers.mutable_data() + 4 * index);
  }

  void Mix(v1::Instances& own, const v1::Instances& other) const {
    ForEachMatch(own.ids(), own.positions_size() / 3, other.ids(),
                 other.positions_size() / 3, [&](size_t i, size_t j) {
                   const Pose pose = Pose::Of(other, j);
                   Move(*own.mutable_positions(), i, pose.position);
                   Turn(*own.mutable_rotations(), i, pose.rotation);
                   if (!own.scales().empty())
                     Move(*own.mutable_scales(), i, pose.scale);
                 });
  }

  void Mix(v1::PointsDrawable& own, const v1::PointsDrawable& other) const {
    ForEachMatch(own.ids(), own.positions_size() / 3, other.ids(),
                 other.positions_size() / 3, [&](size_t i, size_t j) {
                   Move(*own.mutable_positions(), i,
                        Vec3At(other.positions(), j));
                 });
  }

  // Axes keep their length, or a fast limb would shrink between two steps.
  void Mix(v1::SkeletonDrawable& own, const v1::SkeletonDrawable& other) const {
    Floats& columns = *own.mutable_joint_matrices();
    if (own.rig() != other.rig() ||
        columns.size() != other.joint_matrices_size())
      return;
    Mix(*own.mutable_morph_weights(), other.morph_weights());
    for (size_t joint = 0; std::cmp_less(12 * joint, columns.size()); ++joint) {
      const Matrix from = MatrixAt(columns, joint),
                   to = MatrixAt(other.joint_matrices(), joint);
      if (from == to) continue;
      const Pose a = Pose::Of(from), b = Pose::Of(to);
      const Matrix mixed =
          HasShear(from) || HasShear(to)
              ? from + (to - from) * share_
              : Pose{mix(a.position, b.position, share_),
                     normalize(slerp(a.rotation, b.rotation, share_)),
                     mix(a.scale, b.scale, share_)}
                    .ToMatrix();
      for (int i = 0; i < 4; ++i) Put(columns, 4 * joint + i, mixed[i]);
    }
  }

  template <typename Deformed>
  void MixVertices(Deformed& own, const Deformed& other) const {
    if (own.geometry() != other.geometry() || !own.has_vertices()) return;
    Mix(*own.mutable_vertices()->mutable_positions(),
        other.vertices().positions());
    Mix(*own.mutable_vertices()->mutable_normals(), other.vertices().normals());
  }

  void Mix(v1::Drawable& own, const v1::Drawable& other) const {
    if (own.has_instances()) Mix(*own.mutable_instances(), other.instances());
    if (own.has_points()) Mix(*own.mutable_points(), other.points());
    if (own.has_mesh()) MixVertices(*own.mutable_mesh(), other.mesh());
    if (own.has_curves()) MixVertices(*own.mutable_curves(), other.curves());
    // A table of poses is in another order at each step.
    if (own.has_skeleton() && own.instances().poses().empty())
      Mix(*own.mutable_skeleton(), other.skeleton());
    if (own.has_camera()) {
      own.mutable_camera()->set_field_of_view_degrees(
          std::lerp(own.camera().field_of_view_degrees(),
                    other.camera().field_of_view_degrees(), share_));
    }
  }

  float share_;
};

using Signals = google::protobuf::Map<std::string, double>;

// A count stays whole.
void MixSignals(Signals& own, const Signals& other, double share) {
  for (auto& [name, value] : own) {
    const auto next = other.find(name);
    if (next != other.end() && (value != std::round(value) ||
                                next->second != std::round(next->second)))
      value = std::lerp(value, next->second, share);
  }
}

}  // namespace

Snapshot Blend(Snapshot base, const Snapshot& other, float share) {
  std::unordered_map<uint64_t, const v1::NodeFrame*> others;
  for (const v1::NodeFrame& node : other.frame.nodes())
    others[node.id()] = &node;
  for (v1::NodeFrame& node : *base.frame.mutable_nodes()) {
    const auto found = others.find(node.id());
    if (found == others.end()) continue;
    Blender(share).Mix(node, *found->second);
    MixSignals(*node.mutable_signals(), found->second->signals(), share);
  }
  MixSignals(*base.frame.mutable_signals(), other.frame.signals(), share);
  base.frame.set_time(std::lerp(base.frame.time(), other.frame.time(), share));
  return base;
}

}  // namespace kinema::footage
