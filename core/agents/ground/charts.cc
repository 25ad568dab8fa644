#include "core/agents/ground/charts.h"

#include <algorithm>
#include <cmath>

namespace kinema::agents {

const TravelField& Chart::FieldTo(Place place, const Area& area) {
  const std::tuple key = {place.node, place.member.owner, place.member.index};
  auto kept = fields_.find(key);
  if (kept == fields_.end() || !(kept->second.area == area))
    kept = fields_.insert_or_assign(key, Kept{area, TravelField(map_, area)})
               .first;
  return kept->second.field;
}

void Charts::Begin(const Terrain& terrain, bool terrain_changed,
                   const Bounds& interest, size_t field_count) {
  constexpr double kMostCells = 1e6, kMostInFields = 32e6;
  if (facets_ == nullptr || terrain_changed ||
      interest.min.y != interest_.min.y) {
    facets_ = &terrain.still();
    everything_ = facets_->BoundsAbove(-kInfinity, true);
    walls_ = facets_->BoundsAbove(interest.min.y + 0.05F, false);
  }
  interest_ = interest;
  most_cells_ = std::min(kMostCells,
                         kMostInFields / static_cast<double>(field_count + 1));
  unused_ = std::exchange(used_, {});
  if (terrain_changed) unused_.clear();
}

// It covers all colliders if it can. If not, the walls around where the agents
// have to be.
WalkMap::Plan Charts::PlanFor(const Need& need) const {
  const float margin = 12 * need.stature.radius;
  const auto cells_in = [&](const Bounds& box) {
    return (double{box.size().x} + 2 * margin) * (box.size().z + 2 * margin) /
           need.spacing / need.spacing;
  };
  Bounds box = interest_;
  box.Grow(everything_);
  if (cells_in(box) > most_cells_) {
    const Bounds limit =
        interest_.Padded(std::max(16 * margin, Length(interest_.size()) / 2));
    box = interest_;
    box.Grow(walls_);
    box = {Max(box.min, limit.min), Min(box.max, limit.max)};
  }
  const Vec3 size = box.Padded(margin).size();
  const auto spacing = static_cast<float>(
      std::max({need.spacing * std::sqrt(cells_in(box) / most_cells_),
                double{need.spacing}, 16 * (size.x + size.z) / most_cells_}));
  // In cells. Round numbers would put centres in the cracks between flush
  // colliders.
  constexpr float kSkew = 0.0037F;
  const Flat corner =
      Flat{std::floor((box.min.x - margin) / spacing) - kSkew,
           std::floor((box.min.z - margin) / spacing) - 2 * kSkew} *
      spacing;
  return {need.stature,
          need.level,
          corner,
          spacing,
          static_cast<int>(size.x / spacing) + 2,
          static_cast<int>(size.z / spacing) + 2};
}

Chart* Charts::Find(const Need& need, Crew& crew) {
  if (everything_.empty() && !need.always) return nullptr;
  const WalkMap::Plan plan = PlanFor(need);
  const auto fits = [&](const Chart& chart) {
    return chart.map().plan() == plan;
  };
  if (const auto found = std::ranges::find_if(used_, fits);
      found != used_.end())
    return &*found;
  if (const auto found = std::ranges::find_if(unused_, fits);
      found != unused_.end()) {
    used_.splice(used_.end(), unused_, found);
  } else {
    used_.emplace_back(plan, *facets_, crew);
  }
  return &used_.back();
}

}  // namespace kinema::agents
