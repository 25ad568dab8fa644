// What a look at a node gives: the closed set of drawables that clients know.
// Arrays lie in the State or in the look's Arena, so they last until either
// changes. Bulk positions are in world space, and the rest in the node's.

#ifndef KINEMA_CORE_WORLD_FRAME_H_
#define KINEMA_CORE_WORLD_FRAME_H_

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/math.h"
#include "core/base/transform.h"
#include "core/geometry/material.h"
#include "core/geometry/mesh.h"
#include "core/geometry/shape.h"
#include "core/rig/rig.h"
#include "core/world/state.h"

namespace kinema {

struct LookOptions {
  // Whether to compute the vertices of meshes and models, as deformed, and the
  // velocities in volumes.
  bool vertices = false;
  // Whether liquids and solid volumes are drawn as meshes.
  bool surfaces = false;

  friend auto operator<=>(const LookOptions&, const LookOptions&) = default;
};

// sRGB with opacity.
using ColorBytes = std::array<uint8_t, 4>;

inline ColorBytes ToBytes(Color color) {
  const auto byte = [](float part) {
    return static_cast<uint8_t>(std::min(part * 256, 255.0F));
  };
  return {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
}

struct Vertices {
  std::span<const Vec3> positions;
  // Empty, or one for each position; not always of unit length.
  std::span<const Vec3> normals;
  // Empty to use the material's.
  std::span<const ColorBytes> colors;
};

struct ShapeDrawable {
  // A primitive.
  Shape shape;
  bool hollow = false;
};

// Meshes, rigs and images are shared and immutable: a stream that has sent one
// knows it again by its address.
struct MeshDrawable {
  std::shared_ptr<const Mesh> mesh;
  Vertices vertices;
};

struct SkeletonDrawable {
  std::shared_ptr<const Rig> rig;
  std::span<const Affine> joints;
  std::span<const float> morph_weights;
  // Those of every part, in order.
  Vertices vertices;
  bool dual_quaternion = false;
};

struct PointsDrawable {
  std::span<const Vec3> positions;
  // One for each point, or one for all.
  std::span<const float> radii;
  // Empty to use the material's.
  std::span<const ColorBytes> colors;
  std::span<const uint32_t> ids;
  // Whether they are drops of one liquid.
  bool merged = false;
};

struct CurvesDrawable {
  std::shared_ptr<const Mesh> mesh;
  float radius = 0;
  Vertices vertices;
};

// A box of cells centred on its node, numbered along X first.
struct VolumeDrawable {
  std::array<int, 3> resolution = {};
  Vec3 size;
  // The light taken out, in 1/m.
  std::span<const float> density;
  // From 0 to 1 along the sRGB colours, or empty.
  std::span<const float> heat;
  std::span<const Vec3> heat_colors;
  // Along the node's axes, or empty.
  std::span<const Vec3> velocities;
  // In place of `density`, for a solid. Negative inside.
  std::span<const float> distances;
};

// A rectangle in its node's XY plane, in rows from the top left.
struct ImageDrawable {
  int width = 0, height = 0;
  Vec2 size;
  std::span<const ColorBytes> pixels;
};

// It looks along its node's +Z.
struct CameraDrawable {
  float field_of_view_degrees = 0;
  // Zero for the viewer's own.
  float aspect = 0;
  float near = 0, far = 0;
};

enum class LightKind : uint8_t { kPoint, kSpot, kDirectional };

// It shines along its node's +Z.
struct LightDrawable {
  LightKind kind = LightKind::kPoint;
  Color color;
  float intensity = 0;
  float cone_degrees = 0, softness = 0;
  bool shadows = true;
};

struct Instances {
  std::span<const Vec3> positions;
  std::span<const Quat> rotations;
  // Empty for 1.
  std::span<const Vec3> scales;
  // Empty, or what multiplies each one's colour.
  std::span<const ColorBytes> colors;
  // Empty if they count from 0.
  std::span<const uint32_t> ids;
  // Empty, or for each which run of a skeleton's joints it takes.
  std::span<const uint32_t> poses;
};

struct Drawable {
  std::variant<ShapeDrawable, MeshDrawable, SkeletonDrawable, PointsDrawable,
               CurvesDrawable, VolumeDrawable, ImageDrawable, CameraDrawable,
               LightDrawable>
      kind;
  // A skeleton without one uses its parts' own. Cameras and lights have none.
  std::optional<Material> material;
  std::optional<Instances> instances;
};

struct Signal {
  std::string_view name;
  double value = 0;
};

struct NodeFrame {
  NodeId id = 0;
  std::string_view name;
  // 0 for none.
  NodeId parent = 0;
  Affine world;
  bool visible = true;
  std::vector<Drawable> drawables;
  std::vector<Signal> signals;
  // Of the common centre of mass of its rigid bodies, if it has any.
  std::optional<Vec3> velocity;
  // If it is one rigid body.
  std::optional<Vec3> angular_velocity;
};

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_FRAME_H_
