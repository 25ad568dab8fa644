#include "core/fluid/liquid/births.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/status.h"
#include "core/geometry/bounding_tree.h"

namespace kinema::fluid {
namespace {

// Says where a new particle would not be crowded.
class Vacancy {
 public:
  Vacancy(const Surroundings& around, const Bounds& box, float spacing,
          std::span<const Vec3> others)
      : spacing_(spacing) {
    const Bounds near = box.Padded(spacing);
    search_.Focus(around, near, spacing);
    for (const Vec3 other : others) {
      if (near.Overlaps({other, other})) taken_.push_back({other, other});
    }
    tree_.Build(taken_);
  }

  bool Admits(Vec3 point) {
    // In spacings: a little less than on the lattice.
    constexpr float kFromWalls = 0.47F, kFromOthers = 0.9F;
    if (!search_.Gather(point, kFromWalls * spacing_, 0).empty() ||
        search_.IsBuried(point)) {
      return false;
    }
    bool clear = true;
    tree_.ForEachOverlap(
        Bounds{point, point}.Padded(spacing_), [&](uint32_t other) {
          clear &= Distance(taken_[other].min, point) > kFromOthers * spacing_;
        });
    return clear;
  }

 private:
  float spacing_;
  WallSearch search_;
  std::vector<Bounds> taken_;
  BoundingTree tree_;
};

// How many fit side by side. Rounding never loses one.
float CountAlong(float length, float spacing) {
  return std::floor(length / spacing + 1e-3F);
}

// A fill that is centred in a hollow shape belongs to its inside.
bool SpillsOver(const Surroundings& around, Vec3 center, Vec3 point) {
  return std::ranges::any_of(around.walls(), [&](const Wall& wall) {
    if (wall.collider == nullptr) return false;
    const Shape& shape = wall.collider->shape;
    const auto is_inside = [&](Vec3 at) {
      return ProximityToPrimitive(shape, wall.inverse.Point(at)).distance < 0;
    };
    return wall.collider->hollow && shape.is_primitive() && is_inside(center) &&
           !is_inside(point);
  });
}

// The spots of a square lattice at which a line along `along` meets the region,
// as offsets from the region's middle.
std::vector<Vec3> CrossSection(const Region& region, Vec3 along, float spacing,
                               size_t most) {
  const Affine& pose = region.pose();
  const Bounds own = BoundsOf(region.shape());
  const Vec3 middle = pose.Point(own.center());
  const Vec3 slants =
      Abs({Dot(Normalized(pose.x), along), Dot(Normalized(pose.y), along),
           Dot(Normalized(pose.z), along)});
  const Vec3 lying = pose.Vector(Vec3::Axis((LargestAxis(slants) + 1) % 3));
  const Vec3 u = Normalized(lying - along * Dot(along, lying));
  const Vec3 v = Cross(along, u);
  const auto count = [&](Vec3 way) {
    const float width = Dot(Abs(pose.TransposedVector(way)), own.size());
    return static_cast<int>(
        std::clamp(CountAlong(width, spacing), 1.0F,
                   std::sqrt(static_cast<float>(most)) * 4));
  };
  const int columns = count(u), rows = count(v);
  std::vector<Vec3> offsets;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Vec3 offset = (u * static_cast<float>(2 * column + 1 - columns) +
                           v * static_cast<float>(2 * row + 1 - rows)) *
                          (spacing / 2);
      if (region.DistanceTo(middle + offset) > 1e-3F * spacing) continue;
      // In step, a falling stream would part into slices.
      const float lag = std::fmod(0.7549F * static_cast<float>(column) +
                                      0.5698F * static_cast<float>(row),
                                  1.0F);
      offsets.push_back(offset + along * ((lag - 0.5F) * spacing));
    }
  }
  if (offsets.empty()) offsets.emplace_back();
  return offsets;
}

}  // namespace

absl::Status FillShape(const Model& model, int node, const Surroundings& around,
                       std::span<const Vec3> others, State& state) {
  const Liquid& source = *model.node(node).Find<Liquid>();
  NodeState& own = state.nodes[node];
  const std::optional<Region> region = Region::Of(model.node(node), own);
  if (!region) return InField("scale", Invalid("flattens the liquid"));
  const Affine& pose = region->pose();
  const Bounds box = BoundsOf(region->shape());
  const float spacing = source.spacing;
  const Vec3 scale = {Length(pose.x), Length(pose.y), Length(pose.z)};
  // What is left over is shared between the sides, and lies on top.
  Vec3 counts, pitch, corner;
  for (int axis = 0; axis < 3; ++axis) {
    counts[axis] = CountAlong(box.size()[axis] * scale[axis], spacing);
    pitch[axis] = spacing / scale[axis];
    corner[axis] = axis == 1
                       ? box.min.y
                       : box.center()[axis] - counts[axis] * pitch[axis] / 2;
  }
  auto& liquid = own.pieces.Mutable<LiquidState>();
  liquid.anchor = pose.Point(corner);
  if (source.pour) return absl::OkStatus();
  if (const double count = double{counts.x} * counts.y * counts.z;
      !(count <= static_cast<double>(source.most_particles))) {
    return InField("parent", TooLarge("scales the liquid up to {:.0f} "
                                      "particles; give its shape that size",
                                      count));
  }

  Vacancy vacancy(around, region->bounds(), spacing, others);
  const Vec3 center = pose.Point(box.center());
  const Vec3 velocity =
      IsometryOf(pose).Vector(own.properties.Get(source.velocity));
  const Cell cells = {static_cast<int>(counts.x), static_cast<int>(counts.y),
                      static_cast<int>(counts.z)};
  for (int z = 0; z < cells[2]; ++z) {
    for (int y = 0; y < cells[1]; ++y) {
      for (int x = 0; x < cells[0]; ++x) {
        const Vec3 point =
            pose.Point(corner + GridLayout::CenterOf({x, y, z}) * pitch);
        if (region->DistanceTo(point) > 0) continue;
        if (!vacancy.Admits(point) || SpillsOver(around, center, point)) {
          ++liquid.left_out;
          continue;
        }
        liquid.positions.push_back(point);
        liquid.ids.push_back(liquid.births++);
      }
    }
  }
  const size_t count = liquid.positions.size();
  liquid.velocities.assign(count, velocity);
  liquid.crowding.assign(count, 1);
  liquid.pressures.resize(count);
  liquid.gradients.resize(count * source.gradient_count());
  return absl::OkStatus();
}

void PourLayers(const Model& model, size_t portion, const Affine& start_pose,
                float share, const Surroundings& around, Pool& pool,
                State& state) {
  // More in one substep is a jet far faster than the solver can follow.
  constexpr float kMostLayers = 64;
  const Portion& part = pool.portions[portion];
  const Liquid& source = *part.source;
  NodeState& own = state.nodes[part.node];
  const Vec3 flow =
      IsometryOf(own.world).Vector(own.properties.Get(source.velocity));
  const std::optional<Region> region = Region::Of(model.node(part.node), own);
  if (!region || flow == Vec3() || own.properties.Get(source.pour->open) < 0.5F)
    return;
  auto& liquid = own.pieces.Mutable<LiquidState>();
  const float spacing = pool.spacing;
  const float advance =
      std::min(Length(flow) * around.h() / spacing, kMostLayers);
  const float before = liquid.poured;
  const auto layers = static_cast<int>(before + advance);
  liquid.poured = before + advance - static_cast<float>(layers);
  if (layers == 0 || part.count >= source.pour->max_count) return;

  const Vec3 along = Normalized(flow);
  const Vec3 own_middle = BoundsOf(region->shape()).center();
  const Vec3 from = start_pose.Point(own_middle);
  const Vec3 travel = own.world.Point(own_middle) - from;
  const Vec3 middle = from + travel * share;
  const Vec3 velocity =
      flow + travel * static_cast<float>(model.settings().rate);
  const std::vector<Vec3> offsets =
      CrossSection(*region, along, spacing, source.most_particles);
  const Bounds box =
      Bounds{middle + BoundsOf(offsets).min, middle + BoundsOf(offsets).max}
          .Padded(advance * spacing);
  std::vector<Vec3> others;
  for (size_t i = 0; i < pool.size(); ++i) {
    const Vec3 other = pool.PositionOf(i);
    if (box.Padded(spacing).Overlaps({other, other})) others.push_back(other);
  }
  Vacancy vacancy(around, box, spacing, others);
  for (int layer = 1; layer <= layers; ++layer) {
    // It starts behind the middle by what it has yet to travel.
    const Vec3 center =
        middle + along * ((before - static_cast<float>(layer)) * spacing);
    for (const Vec3 offset : offsets) {
      if (part.count >= source.pour->max_count) return;
      if (vacancy.Admits(center + offset)) {
        pool.Add(portion, liquid.births++, center + offset, velocity);
      } else {
        ++liquid.left_out;
      }
    }
  }
}

}  // namespace kinema::fluid
