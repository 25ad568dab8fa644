// What ripples, oceans and shallow water share: a height over each vertex of a
// grid. All is in the node's space.

#ifndef KINEMA_CORE_FLUID_WATER_WATER_H_
#define KINEMA_CORE_FLUID_WATER_WATER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/world/system.h"

namespace kinema::fluid {

// Vertices over a rectangle that is centred on the origin, along X first.
struct Plan {
  size_t count() const { return static_cast<size_t>(columns) * rows; }
  Vec2 pitch() const {
    return {size.x / static_cast<float>(columns - 1),
            size.y / static_cast<float>(rows - 1)};
  }
  Vec2 PointOf(int column, int row) const {
    return {static_cast<float>(column) * pitch().x - size.x / 2,
            static_cast<float>(row) * pitch().y - size.y / 2};
  }
  bool Holds(Vec2 point) const {
    return std::abs(point.x) <= size.x / 2 && std::abs(point.y) <= size.y / 2;
  }

  // The four vertices around a point, or around the nearest that it holds.
  struct Spot {
    template <typename Values>
    auto Read(const Values& values) const {
      return Lerp(Lerp(values[first], values[first + 1], share.x),
                  Lerp(values[first + row], values[first + row + 1], share.x),
                  share.y);
    }

    size_t first = 0, row = 0;
    Vec2 share;
  };
  Spot SpotOf(Vec2 point) const;

  Vec2 size;
  int columns = 2, rows = 2;
};

struct WaterPoint {
  // Of the surface and of the ground. They are the same where it is dry.
  float level = 0, bed = -kInfinity;
  Vec3 velocity;
};

// The water at one moment. Any thread may ask it.
class WaterSurface {
 public:
  virtual ~WaterSurface() = default;
  virtual WaterPoint At(Vec2 point) const = 0;
};

// The fields mean what those of the scene's `water` do.
class Water : public Component {
 public:
  // `ground` has the height of the bed under each vertex, or -infinity.
  virtual void Begin(std::span<const float> ground, float gravity,
                     NodeState& state) const = 0;
  // It lasts until the State changes.
  virtual std::unique_ptr<WaterSurface> SurfaceOf(
      const NodeView& view) const = 0;

  // Whether nothing in it makes waves.
  virtual bool moves_itself() const { return false; }

  absl::Status CheckReferences(const Model& model, int node) const override;
  bool NeedsStart() const override { return true; }
  bool Animates() const override { return false; }
  std::string_view KeeperOfSize() const override { return "water"; }

  Plan plan;
  std::shared_ptr<const Mesh> mesh;
  Slot<float> density;
  // Among the node's references; empty for all fixed colliders.
  std::vector<int> bed;

 protected:
  // Its colour pales with `shallowness` and whitens with `foam`, each from 0
  // to 1.
  static ColorBytes Tint(Color deep, float shallowness, float foam);
  // `positions` are taken to world space.
  void Draw(const NodeView& view, const Material& material,
            std::span<Vec3> positions, std::span<const ColorBytes> colors,
            Arena& arena, NodeFrame& frame) const;
};

// The fields mean what those of the scene's `water_source` do.
struct WaterSource final : Component {
  bool Animates() const override { return false; }

  Slot<float> amplitude, frequency, flow;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_WATER_WATER_H_
