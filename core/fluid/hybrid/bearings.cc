#include "core/fluid/hybrid/bearings.h"

#include <algorithm>

namespace kinema::fluid {

void Bearings::Find(const HybridWork& work) {
  const LiquidGrid& grid = work.grid;
  const Pool& pool = work.pool;
  const float width = grid.placement.spacing, h = work.around.h();
  const Vec3 fall = pool.portions[0].forces.acceleration * h;
  bearings_.clear();
  blows_.clear();
  for (const Barrier& barrier : work.obstacles.barriers()) {
    const auto& [face, axis, velocity, contact] = barrier;
    if (!contact.wall->yields() || !work.IsWet(axis, face)) continue;
    if (contact.wall->body != nullptr) {
      // The face takes the wall's speed, so the body takes the momentum there.
      const float mass = grid.face_masses[axis][face] * pool.unit_mass();
      const float closing =
          grid.brought[axis][face] * pool.spacing - fall[axis] - velocity;
      blows_.push_back({contact, Vec3::Axis(axis) * (mass * closing), mass});
    }
    for (const int side : {0, 1}) {
      const ptrdiff_t cell = face - side * grid.layout.stride(axis);
      if (!work.IsLiquid(cell)) continue;
      const Vec3 way = Vec3::Axis(axis) * (side == 1 ? 1 : -1);
      bearings_.push_back({cell, way, &barrier});
      const float heaviness = grid.masses[cell] / grid.fills[cell];
      if (Sheet* sheet = contact.wall->sheet) {
        sheet->Wet(contact.triangle, contact.spot, work.around.time(),
                   width * width * h, heaviness * pool.density);
      }
      // A wall's pressure differs from a centre's by the weight between them.
      const Vec3 center = grid.placement.Point(grid.layout.CenterAt(cell));
      const float gap =
          std::clamp(Dot(contact.spot - center, way) / width, 0.0F, 1.0F);
      work.around.Press(
          contact, way * (Dot(fall, way) * gap * work.CellMass() * heaviness));
    }
  }
  work.around.Strike(blows_);
  work.around.TakePushes();
}

void Bearings::DropOpened(const HybridWork& work) {
  std::erase_if(bearings_, [&](const Bearing& bearing) {
    return work.obstacles
               .openings()[bearing.barrier->axis][bearing.barrier->face] > 0;
  });
}

void Bearings::Anchor(Field& anchors) const {
  constexpr float kLeak = 1e-3F;
  for (const Bearing& bearing : bearings_) anchors[bearing.cell] += kLeak;
}

void Bearings::AddGiving(const HybridWork& work, const Field& pressures,
                         Field& outflows) {
  const std::span<const PushedBody> bodies = work.around.bodies();
  answers_.assign(bodies.size(), {});
  for (const auto& [cell, way, barrier] : bearings_) {
    if (const PushedBody* body = barrier->contact.wall->body) {
      answers_[body - bodies.data()] += WrenchOf(
          barrier->contact.spot - body->center(), way * pressures[cell]);
    }
  }
  for (size_t i = 0; i < bodies.size(); ++i)
    answers_[i] = bodies[i].Answer(answers_[i] * work.CellMass());
  for (const auto& [cell, way, barrier] : bearings_) {
    if (const PushedBody* body = barrier->contact.wall->body) {
      outflows[cell] += Dot(way, answers_[body - bodies.data()].At(
                                     barrier->contact.spot - body->center()));
    }
  }
}

// No cell lies under a body that stands on a floor, though water would seep
// there and lift it. Each cell along the seam presses on the sector of the dry
// patch between itself and the shape's centre.
void Bearings::Seep(const HybridWork& work, const Field& pressures) {
  const GridLayout& layout = work.grid.layout;
  floors_.assign(layout.size(), 0);
  for (const Barrier& barrier : work.obstacles.barriers()) {
    if (barrier.contact.wall->yields()) continue;
    floors_[barrier.face] |= 1 << (2 * barrier.axis);
    floors_[barrier.face - layout.stride(barrier.axis)] |=
        2 << (2 * barrier.axis);
  }
  for (const auto& [cell, way, barrier] : bearings_) {
    const Wall& wall = *barrier->contact.wall;
    if (wall.body == nullptr || !wall.has_inside ||
        wall.collider->parts != nullptr)
      continue;
    for (int face = 0; face < 6; ++face) {
      const Vec3 up = Vec3::Axis(face / 2) * (face % 2 == 0 ? 1 : -1);
      // A body that floats beside a wall is not on it.
      if ((floors_[cell] >> face & 1) == 0 || Dot(up, way) != 0 ||
          Dot(up, work.pool.portions[0].forces.acceleration) >
              -0.5F * work.pool.gravity) {
        continue;
      }
      Vec3 arm = work.grid.placement.Point(layout.CenterAt(cell) + way / 2) -
                 wall.pose.origin;
      arm -= up * Dot(up, arm);
      WallContact patch = barrier->contact;
      patch.spot -= arm / 3;
      const float area = -Dot(arm, way) / (2 * work.grid.placement.spacing);
      work.around.Press(patch, up * (area * pressures[cell] * work.CellMass() *
                                     work.pool.spacing));
    }
  }
}

void Bearings::Press(const HybridWork& work, const Field& pressures) {
  if (bearings_.empty()) return;
  for (const auto& [cell, way, barrier] : bearings_) {
    work.around.Press(
        barrier->contact,
        way * (pressures[cell] * work.CellMass() * work.pool.spacing));
  }
  Seep(work, pressures);
  work.around.TakePushes();
}

}  // namespace kinema::fluid
