#include "core/fluid/hybrid/momentum_ledger.h"

#include <algorithm>

namespace kinema::fluid {

void MomentumLedger::Open(const HybridWork& work) {
  strides_.clear();
  for (const PushedBody& body : work.around.bodies())
    strides_.push_back(body.stride().move);
}

void MomentumLedger::Close(const HybridWork& work, bool viscous) {
  LiquidGrid& grid = work.grid;
  wetted_.clear();
  // How far other walls push along each axis.
  Vec3 walled;
  for (const Barrier& barrier : work.obstacles.barriers()) {
    if (!work.IsWet(barrier.axis, barrier.face)) continue;
    PushedBody* body = barrier.contact.wall->body;
    if (body == nullptr) {
      if (viscous) return;
      walled = Max(walled, Abs(barrier.contact.normal));
    } else if (std::ranges::find(wetted_, body) == wetted_.end())
      wetted_.push_back(body);
  }
  const float h = work.around.h(), unit = work.pool.unit_mass();
  for (int axis = 0; axis < 3; ++axis) {
    const auto is_held = [&](const PushedBody* body) {
      return body->ComplianceAt(body->center(), Vec3::Axis(axis)) <
             0.99F * body->loose().body().inverse_mass;
    };
    if (walled[axis] > 1e-4F || std::ranges::any_of(wetted_, is_held)) continue;
    double gained = 0, mass = 1e-30;
    const Rows faces(grid.layout, axis);
    faces.InOrder([&](ptrdiff_t i, Cell) {
      const double own = grid.face_masses[axis][i] * unit;
      gained += own * (grid.velocities[axis][i] - grid.brought[axis][i]) *
                work.pool.spacing;
      mass += own;
    });
    for (const PushedBody* body : wetted_) {
      const double own = 1 / body->loose().body().inverse_mass;
      gained += own *
                (body->stride().move -
                 strides_[body - work.around.bodies().data()])[axis] /
                h;
      mass += own;
    }
    const auto change = static_cast<float>(-gained / mass);
    faces.ForEach(work.crew, [&](ptrdiff_t i, Cell) {
      grid.velocities[axis][i] += change / work.pool.spacing;
    });
    for (PushedBody* body : wetted_)
      body->Add({Vec3::Axis(axis) *
                 (change * h / body->loose().body().inverse_mass)});
  }
  work.around.TakePushes();
}

}  // namespace kinema::fluid
