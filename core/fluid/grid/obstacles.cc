#include "core/fluid/grid/obstacles.h"

#include <algorithm>
#include <cmath>

#include "core/base/quad.h"

namespace kinema::fluid {
namespace {

// In cells. A wall that hides a neighbour's centre can be over a cell away.
constexpr float kWallRange = 1.25F;

}  // namespace

// What a lattice of particles around the cell would leave in it, if each shared
// itself among the centres that it can see.
float Obstacles::RoomAmong(std::span<const WallContact> contacts) const {
  using quad::Quad;
  const Quad spots = {-0.75F, -0.25F, 0.25F, 0.75F};
  // At each spot, the tent of the centre before, of this one, and of the next.
  const std::array tents = {Quad{0.75F, 0.25F, 0, 0},
                            Quad{0.25F, 0.75F, 0.75F, 0.25F},
                            Quad{0, 0, 0.25F, 0.75F}};
  std::array<Vec3, WallSearch::kMostContacts> normals;
  std::array<float, WallSearch::kMostContacts> distances;
  for (size_t k = 0; k < contacts.size(); ++k) {
    normals[k] = placement_.corner.InverseVector(contacts[k].normal);
    distances[k] = contacts[k].distance / placement_.spacing;
  }
  std::array<std::array<Quad, 3>, 3> seen = {};
  for (int i = 0; i < 27; ++i) {
    const Vec3 way = GridLayout::ToVec3({i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1});
    bool hidden = false;
    for (size_t k = 0; k < contacts.size(); ++k)
      hidden |= Dot(normals[k], way) < kLeastClearance - distances[k];
    if (!hidden) seen[i / 9][i / 3 % 3] += tents[i % 3];
  }
  Quad sum = {};
  for (int z = 0; z < 4; ++z) {
    for (int y = 0; y < 4; ++y) {
      Quad visible = {}, present = quad::All(1);
      for (int i = 0; i < 9; ++i)
        visible += seen[i / 3][i % 3] * (tents[i / 3][z] * tents[i % 3][y]);
      for (size_t k = 0; k < contacts.size(); ++k) {
        const Quad height =
            spots * normals[k].x +
            (spots[y] * normals[k].y + spots[z] * normals[k].z + distances[k]);
        present *=
            quad::Min(quad::Max(height * 2 + 0.5F, Quad{}), quad::All(1));
      }
      sum +=
          present * tents[1] * (tents[1][y] * tents[1][z]) / (visible + 1e-6F);
    }
  }
  return (sum[0] + sum[1] + sum[2] + sum[3]) / 8;
}

void Obstacles::Examine(Cell cell, WallSearch& search,
                        std::vector<Barrier>& barriers) {
  // In cells.
  constexpr float kDeep = 1.5F, kOnSurface = 0.2F;
  const float width = placement_.spacing;
  const Vec3 center = placement_.Point(GridLayout::CenterOf(cell));
  const ptrdiff_t i = layout_.Index(cell);
  std::array<WallContact, WallSearch::kMostContacts> kept;
  const auto near = search.Near(center, kWallRange * width);
  const std::span contacts(kept.begin(),
                           std::ranges::copy(near, kept.begin()).out);
  if (measures_room_ && !contacts.empty()) room_[i] = RoomAmong(contacts);
  for (const WallContact& contact : contacts) {
    const bool solid = contact.distance < kLeastClearance * width;
    if (solid) room_[i] = 0;
    if (contact.distance < -kDeep * width) return;
    for (int axis = 0; axis < 3; ++axis) {
      if (layout_.is_flat(axis)) continue;
      for (const int side : {0, 1}) {
        const Vec3 way = side == 0 ? -axes_[axis] : axes_[axis];
        const float slant = -Dot(contact.normal, way);
        if (!solid && slant * width <= contact.distance) continue;
        // The tangent plane reaches farther than a wall with an edge does.
        if (!solid && slant < 0.999F &&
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
  measures_room_ = wanted != nullptr;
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
                                     .Padded(kWallRange * placement.spacing),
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
