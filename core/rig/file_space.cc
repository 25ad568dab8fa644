#include "core/rig/file_space.h"

#include <cmath>
#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <utility>

namespace kinema {
namespace {

class Conversion {
 public:
  explicit Conversion(const Transform& file_space) : unit_(file_space.scale.x) {
    // A quaternion cannot hold a quarter turn exactly, but a matrix can.
    const auto round = [](Vec3 v) {
      return Vec3{std::round(v.x), std::round(v.y), std::round(v.z)};
    };
    const Affine turn = ToAffine({.rotation = file_space.rotation});
    turn_ = {round(turn.x), round(turn.y), round(turn.z), {}};
  }

  bool changes_nothing() const { return unit_ == 1 && turn_ == Affine(); }

  Vec3 Direction(Vec3 v) const { return turn_.Vector(v); }
  Vec3 Position(Vec3 p) const { return turn_.Vector(p) * unit_; }
  Vec3 Scale(Vec3 s) const {
    return Abs(turn_.x) * s.x + Abs(turn_.y) * s.y + Abs(turn_.z) * s.z;
  }
  Quat Rotation(Quat q) const {
    const Vec3 v = Direction(q.vector());
    return {v.x, v.y, v.z, q.w};
  }
  Affine Matrix(const Affine& a) const {
    const auto column = [&](int axis) {
      return Direction(a.Vector(turn_.TransposedVector(Vec3::Axis(axis))));
    };
    return {column(0), column(1), column(2), Position(a.origin)};
  }

  Mesh Converted(Mesh mesh) const {
    const auto convert = [&](auto& vertices) {
      for (Vec3& position : vertices.positions) position = Position(position);
      for (Vec3& normal : vertices.normals) normal = Direction(normal);
    };
    convert(mesh);
    for (MorphTarget& target : mesh.morph_targets) convert(target);
    return mesh;
  }

  // Each is linear, so it suits a tangent as well as a value.
  Vec3 OfPath(Channel::Path path, Vec3 v) const {
    if (path == Channel::Path::kPosition) return Position(v);
    return path == Channel::Path::kScale ? Scale(v) : Direction(v);
  }

 private:
  float unit_;
  Affine turn_;
};

}  // namespace

Rig FromFileSpace(Rig rig, const Transform& file_space) {
  const Conversion convert(file_space);
  if (convert.changes_nothing()) return rig;
  for (Transform& rest : rig.skeleton.rest) {
    rest = {convert.Position(rest.position), convert.Rotation(rest.rotation),
            convert.Scale(rest.scale)};
  }
  for (std::optional<Vec3>& tip : rig.skeleton.tips) {
    if (tip) tip = convert.Position(*tip);
  }
  for (Skin& skin : rig.skins) {
    for (Affine& matrix : skin.inverse_binds) matrix = convert.Matrix(matrix);
  }
  std::map<std::shared_ptr<const Mesh>, std::shared_ptr<const Mesh>> meshes;
  for (RigPart& part : rig.parts) {
    std::shared_ptr<const Mesh>& mesh = meshes[part.mesh];
    if (!mesh) mesh = std::make_shared<Mesh>(convert.Converted(*part.mesh));
    part.mesh = mesh;
  }
  return rig;
}

ClipKeys FromFileSpace(ClipKeys keys, const Transform& file_space) {
  const Conversion convert(file_space);
  if (convert.changes_nothing()) return keys;
  for (Channel& channel : keys.channels) {
    if (channel.path == Channel::Path::kMorph) continue;
    for (size_t at = 0; at < channel.values.size(); at += channel.width()) {
      const std::span<float> numbers = std::span(channel.values).subspan(at);
      const Vec3 v =
          convert.OfPath(channel.path, {numbers[0], numbers[1], numbers[2]});
      for (int axis = 0; axis < 3; ++axis) numbers[axis] = v[axis];
    }
  }
  return keys;
}

}  // namespace kinema
