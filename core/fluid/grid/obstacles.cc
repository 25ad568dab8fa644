#include "core/fluid/grid/obstacles.h"

#include <algorithm>
#include <cmath>

namespace kinema::fluid {

void Obstacles::Examine(Cell cell, WallSearch& search,
                        std::vector<Barrier>& barriers) {
  // In cells.
  constexpr float kDeep = 1.5F, kOnSurface = 0.2F;
  const float width = placement_.spacing;
  const Vec3 center = placement_.Point(GridLayout::CenterOf(cell));
  const ptrdiff_t i = layout_.Index(cell);
  std::array<WallContact, WallSearch::kMostContacts> kept;
  const auto near = search.Near(center, width);
  const std::span contacts(kept.begin(),
                           std::ranges::copy(near, kept.begin()).out);
  for (const WallContact& contact : contacts) {
    const float within = 1 - contact.distance / width;
    const bool solid = contact.distance < 0 && contact.wall->has_inside;
    room_[i] *=
        solid ? 0 : 1 - contact.share * std::min(within * within, 1.0F) / 2;
    if (contact.distance < -kDeep * width) return;
    for (int axis = 0; axis < 3; ++axis) {
      if (layout_.is_flat(axis)) continue;
      for (const int side : {0, 1}) {
        const Vec3 way = side == 0 ? -axes_[axis] : axes_[axis];
        const float slant = -Dot(contact.normal, way);
        if (!solid && slant * width <= contact.distance) continue;
        // The tangent plane reaches farther than a wall with an edge does.
        if (!solid && slant < 0.999F && contact.distance > 0 &&
            search
                .Gather(center + way * (contact.distance / slant),
                        kOnSurface * width, 0)
                .empty()) {
          continue;
        }
        barriers.push_back({i + side * layout_.stride(axis), axis,
                            Dot(around_->VelocityOf(contact), axes_[axis]),
                            contact});
      }
    }
    if (solid) return;
  }
}

void Obstacles::Find(const Surroundings& around, const GridLayout& layout,
                     const GridPlacement& placement, const Field* wanted,
                     Crew& crew) {
  constexpr int kBlock = 8;
  around_ = &around;
  layout_ = layout;
  placement_ = placement;
  for (int axis = 0; axis < 3; ++axis)
    axes_[axis] = placement.corner.Vector(Vec3::Axis(axis));
  Clear(layout, openings_, 1);
  Clear(layout, room_, 1);
  barriers_.clear();
  if (around.walls().empty()) return;

  Cell counts = layout.cells();
  for (int& count : counts) count = (count + kBlock - 1) / kBlock;
  blocks_.resize(static_cast<size_t>(counts[0]) * counts[1] * counts[2]);
  crew.For(blocks_.size(), 1, [&](size_t block, size_t, int member) {
    const auto number = static_cast<int>(block);
    const Cell first = {number % counts[0] * kBlock,
                        number / counts[0] % counts[1] * kBlock,
                        number / counts[0] / counts[1] * kBlock};
    const Vec3 low = GridLayout::ToVec3(first);
    const Bounds cells = {low * placement.spacing,
                          (low + Vec3::All(kBlock)) * placement.spacing};
    blocks_[block].clear();
    if (!searches_[member].Focus(around,
                                 Transformed(placement.corner.Scaled(), cells)
                                     .Padded(placement.spacing),
                                 placement.spacing / 2)) {
      return;
    }
    const auto end = [&](int axis) {
      return std::min(first[axis] + kBlock, layout.cells(axis));
    };
    for (int z = first[2]; z < end(2); ++z) {
      for (int y = first[1]; y < end(1); ++y) {
        for (int x = first[0]; x < end(0); ++x) {
          if (wanted == nullptr || (*wanted)[layout.Index({x, y, z})] > 0)
            Examine({x, y, z}, searches_[member], blocks_[block]);
        }
      }
    }
  });
  for (const std::vector<Barrier>& block : blocks_) {
    for (const Barrier& barrier : block) {
      float& opening = openings_[barrier.axis][barrier.face];
      if (opening > 0) barriers_.push_back(barrier);
      opening = 0;
    }
  }
  for (int axis = 0; axis < 3; ++axis) {
    Rows(layout, axis).ForEach(crew, [&](ptrdiff_t i, Cell) {
      if (room_[i] == 0 || room_[i - layout.stride(axis)] == 0)
        openings_[axis][i] = 0;
    });
  }
}

}  // namespace kinema::fluid
