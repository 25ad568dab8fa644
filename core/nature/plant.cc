#include "core/nature/plant.h"

#include <array>
#include <utility>

#include "core/nature/sway.h"

namespace kinema::nature {
namespace {

// Round it from the stalk, folded along its rib.
constexpr std::array<Vec3, 6> kLeafOutline = {{{0, 0, 0},
                                               {0.27F, 0.3F, 0.07F},
                                               {0.22F, 0.68F, 0.05F},
                                               {0, 1, -0.06F},
                                               {-0.22F, 0.68F, 0.05F},
                                               {-0.27F, 0.3F, 0.07F}}};

// Makes the vertices and, for a Rest, what joins them.
class PlantBuilder {
 public:
  PlantBuilder(const Branches& branches, int sides, deform::Rest* rest)
      : stems_(branches.stems),
        sides_(sides),
        rest_(rest),
        next_(stems_.size(), -1) {
    for (int i = 0; std::cmp_less(i, stems_.size()); ++i) {
      if (stems_[i].continues) next_[stems_[i].parent] = i;
    }
    for (int i = 0; i < sides; ++i) {
      const float angle =
          2 * kPi * static_cast<float>(i) / static_cast<float>(sides);
      circle_.push_back({std::cos(angle), std::sin(angle)});
    }
    for (int i = 0; std::cmp_less(i, stems_.size()); ++i) {
      if (!stems_[i].continues) AddBranch(i);
    }
    for (const Leaf& leaf : branches.leaves) AddLeaf(ToAffine(leaf.placement));
  }

  deform::Points TakePoints() { return std::move(points_); }

 private:
  uint32_t size() const { return points_.size(); }

  void AddQuad(std::array<uint32_t, 4> at, uint32_t look) {
    if (rest_ == nullptr) return;
    rest_->mesh.triangles.insert(
        rest_->mesh.triangles.end(),
        {{at[0], at[1], at[2]}, {at[0], at[2], at[3]}});
    rest_->mesh.face_sizes.push_back(2);
    rest_->looks.resize(rest_->mesh.triangles.size(), look);
  }

  void AddRing(Vec3 center, Vec3 heading, Vec3 side, float radius) {
    if (sides_ == 0) return points_.push_back(center);
    side = Normalized(side - heading * Dot(heading, side), side);
    for (const auto [across, along] : circle_)
      points_.push_back(
          center + (side * across + Cross(heading, side) * along) * radius);
  }

  void AddBranch(int first) {
    const uint32_t start = size();
    AddRing(stems_[first].start, stems_[first].heading, stems_[first].side,
            stems_[first].start_radius);
    for (int i = first; i >= 0; i = next_[i]) {
      const Stem& stem = stems_[i];
      const Vec3 both = stems_[next_[i] < 0 ? i : next_[i]].end - stem.start;
      AddRing(stem.end,
              Dot(both, stem.heading) > 0 ? Normalized(both, stem.heading)
                                          : stem.heading,
              stem.side, stem.end_radius);
      const uint32_t ring = size() - sides_;
      for (uint32_t k = 0; k < sides_; ++k)
        AddQuad({ring - sides_ + k, ring - sides_ + (k + 1) % sides_,
                 ring + (k + 1) % sides_, ring + k},
                0);
    }
    if (sides_ == 0 && rest_ != nullptr)
      rest_->mesh.curve_sizes.push_back(size() - start);
  }

  void AddLeaf(const Affine& placement) {
    const uint32_t first = size();
    for (const Vec3 point : kLeafOutline)
      points_.push_back(placement.Point(point));
    if (sides_ == 0) {
      points_.push_back(placement.origin);
      if (rest_ != nullptr) rest_->mesh.curve_sizes.push_back(size() - first);
      return;
    }
    // Off the stem, so that subdividing does not take the two for one surface.
    points_[first] = placement.Point({0, 0.01F, 0.002F});
    AddQuad({first, first + 1, first + 2, first + 3}, 1);
    AddQuad({first, first + 3, first + 4, first + 5}, 1);
  }

  const std::vector<Stem>& stems_;
  uint32_t sides_;
  deform::Rest* rest_;
  // For each stem the one that carries it on, or -1.
  std::vector<int> next_;
  std::vector<Vec2> circle_;
  deform::Points points_;
};

}  // namespace

Habit Plant::HabitOf(const PropertyValues& values) const {
  return {values.Get(growth), values.Get(length),    values.Get(degrees),
          values.Get(radius), values.Get(leaf_size), values.Get(tropism)};
}

deform::Rest Plant::RestOf(const PropertyValues& values) const {
  Habit habit = HabitOf(values);
  habit.generation = static_cast<float>(word.generations);
  deform::Rest rest;
  rest.mesh.positions =
      PlantBuilder(Walk(word, habit, grown_length, {}), sides, &rest)
          .TakePoints();
  return rest;
}

Branches Plant::BranchesAt(const PropertyValues& values,
                           std::span<const Vec3> bends) const {
  return Walk(word, HabitOf(values), grown_length, bends);
}

std::span<const Vec3> Plant::HiddenInputs(const deform::Inputs& inputs) const {
  return inputs.state == nullptr ? std::span<const Vec3>()
                                 : Sway::BendsOf(*inputs.state);
}

deform::Form Plant::Make(const deform::Inputs& inputs) const {
  return {PlantBuilder(BranchesAt(inputs.values, HiddenInputs(inputs)), sides,
                       nullptr)
              .TakePoints()};
}

}  // namespace kinema::nature
