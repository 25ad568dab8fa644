#include "core/fluid/hybrid/projection.h"

#include <algorithm>
#include <cmath>

namespace kinema::fluid {
namespace {

float CellMass(const Pool& pool) { return 8 * pool.unit_mass(); }

}  // namespace

void LiquidProjection::FillMatrix(const Work& work) {
  // The surface is taken to be at least this share of a cell from a centre.
  constexpr float kLeastDepth = 0.1F;
  const LiquidGrid& grid = work.grid;
  const GridLayout& layout = grid.layout;
  PoissonMatrix& matrix = solver_.Reset(layout);
  Clear(layout, mobilities_);
  const Rows cells(layout, kCenters);
  cells.ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    for (int axis = 0; axis < 3; ++axis) {
      const ptrdiff_t j = i - layout.stride(axis);
      const float more = std::max(shares_[i], shares_[j]);
      const float less = std::min(shares_[i], shares_[j]);
      if (more <= 0.5F || work.obstacles.openings()[axis][i] == 0) continue;
      float& mobility = mobilities_[axis][i];
      mobility =
          (grid.fills[i] + grid.fills[j]) / (grid.masses[i] + grid.masses[j]);
      if (less > 0.5F) {
        matrix.links[axis][i] = mobility;
      } else {
        mobility /= std::max((more - 0.5F) / (more - less), kLeastDepth);
      }
    }
  });
  cells.ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    if (!IsLiquid(i)) return;
    for (int axis = 0; axis < 3; ++axis) {
      const ptrdiff_t stride = layout.stride(axis);
      if (!IsLiquid(i - stride)) matrix.anchors[i] += mobilities_[axis][i];
      if (!IsLiquid(i + stride))
        matrix.anchors[i] += mobilities_[axis][i + stride];
    }
  });
  solver_.Prepare(false, work.crew);
}

// A centre's pressure is not the wall's, but differs by the weight between
// them.
void LiquidProjection::FindBearings(const Work& work) {
  const LiquidGrid& grid = work.grid;
  const Vec3 fall = work.pool.portions[0].forces.acceleration * work.around.h();
  const float width = grid.placement.spacing;
  bearings_.clear();
  for (const Barrier& barrier : work.obstacles.barriers()) {
    if (!barrier.contact.wall->yields()) continue;
    for (const int side : {0, 1}) {
      const ptrdiff_t cell =
          barrier.face - side * grid.layout.stride(barrier.axis);
      if (!IsLiquid(cell)) continue;
      const Vec3 way = Vec3::Axis(barrier.axis) * (side == 1 ? 1 : -1);
      bearings_.push_back({cell, way, barrier.contact});
      const float mass = grid.masses[cell] / grid.fills[cell];
      if (Sheet* sheet = barrier.contact.wall->sheet) {
        sheet->Wet(barrier.contact.triangle, barrier.contact.spot,
                   work.around.time(), width * width * work.around.h(),
                   mass * work.pool.density);
      }
      const Vec3 center = grid.placement.Point(grid.layout.CenterAt(cell));
      const float gap = std::clamp(
          Dot(barrier.contact.spot - center, way) / width, 0.0F, 1.0F);
      work.around.Press(barrier.contact, way * (Dot(fall, way) * gap *
                                                CellMass(work.pool) * mass));
    }
  }
  work.around.TakePushes();
}

// A closed face takes its wall's speed, so a body takes the momentum that the
// particles had brought there. All that strike one body share it.
void LiquidProjection::Strike(const Work& work) const {
  const LiquidGrid& grid = work.grid;
  const Pool& pool = work.pool;
  const Vec3 fall = pool.portions[0].forces.acceleration * work.around.h();
  std::vector<Blow> blows;
  for (const auto& [face, axis, velocity, contact] :
       work.obstacles.barriers()) {
    if (contact.wall->body == nullptr ||
        !(IsLiquid(face) || IsLiquid(face - grid.layout.stride(axis))))
      continue;
    const float mass = grid.face_masses[axis][face] * pool.unit_mass();
    const float closing =
        grid.brought[axis][face] * pool.spacing - fall[axis] - velocity;
    blows.push_back({contact, Vec3::Axis(axis) * (mass * closing), mass});
  }
  work.around.Strike(blows);
  work.around.TakePushes();
}

void LiquidProjection::Prepare(const Work& work) {
  LiquidGrid& grid = work.grid;
  const GridLayout& layout = grid.layout;
  const Field& room = work.obstacles.room();
  Clear(layout, shares_);
  Clear(layout, grid.pressures);
  Rows(layout, kCenters).ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    if (grid.fills[i] == 0 || room[i] == 0) return;
    // A cell that is closed all round has no row.
    float open = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const Field& openings = work.obstacles.openings()[axis];
      open += openings[i] + openings[i + layout.stride(axis)];
    }
    if (open > 0) shares_[i] = grid.fills[i] / room[i];
  });
  FillMatrix(work);
  FindBearings(work);
  Strike(work);
}

void LiquidProjection::SetWallVelocities(const Work& work) const {
  for (const Barrier& barrier : work.obstacles.barriers()) {
    const ptrdiff_t face = barrier.face;
    if (!IsLiquid(face) &&
        !IsLiquid(face - work.grid.layout.stride(barrier.axis)))
      continue;
    work.grid.velocities[barrier.axis][face] =
        work.around.VelocityOf(barrier.contact)[barrier.axis] /
        work.pool.spacing;
  }
}

void LiquidProjection::AddBodies(const Work& work, const Field& pressures,
                                 Field& product) {
  const std::span<const PushedBody> bodies = work.around.bodies();
  answers_.assign(bodies.size(), {});
  for (const auto& [cell, way, contact] : bearings_) {
    if (const PushedBody* body = contact.wall->body) {
      answers_[body - bodies.data()] +=
          WrenchOf(contact.spot - body->center(), way * pressures[cell]);
    }
  }
  for (size_t i = 0; i < bodies.size(); ++i)
    answers_[i] = bodies[i].Answer(answers_[i] * CellMass(work.pool));
  for (const auto& [cell, way, contact] : bearings_) {
    if (const PushedBody* body = contact.wall->body) {
      product[cell] +=
          Dot(way,
              answers_[body - bodies.data()].At(contact.spot - body->center()));
    }
  }
}

void LiquidProjection::SubtractGradient(const Work& work,
                                        FaceField& from) const {
  const GridLayout& layout = work.grid.layout;
  Rows(layout, kCenters).ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    for (int axis = 0; axis < 3; ++axis) {
      from[axis][i] -= mobilities_[axis][i] *
                       (solution_[i] - solution_[i - layout.stride(axis)]);
    }
  });
}

// No cell lies under a body that stands on a floor, though water would seep
// there and lift it. Each cell along the seam presses on the sector of the dry
// patch between itself and the shape's centre.
void LiquidProjection::Seep(const Work& work) {
  if (bearings_.empty()) return;
  const GridLayout& layout = work.grid.layout;
  // For each cell, two bits an axis say which of its faces are fixed walls.
  floors_.assign(layout.size(), 0);
  for (const Barrier& barrier : work.obstacles.barriers()) {
    if (barrier.contact.wall->yields()) continue;
    floors_[barrier.face] |= 1 << (2 * barrier.axis);
    floors_[barrier.face - layout.stride(barrier.axis)] |=
        2 << (2 * barrier.axis);
  }
  for (const auto& [cell, way, contact] : bearings_) {
    const Wall& wall = *contact.wall;
    if (wall.body == nullptr || !wall.has_inside ||
        wall.collider->parts != nullptr)
      continue;
    for (int face = 0; face < 6; ++face) {
      const Vec3 up = Vec3::Axis(face / 2) * (face % 2 == 0 ? 1 : -1);
      if ((floors_[cell] >> face & 1) == 0 || Dot(up, way) != 0) continue;
      Vec3 arm = work.grid.placement.Point(layout.CenterAt(cell) + way / 2) -
                 wall.pose.origin;
      arm -= up * Dot(up, arm);
      WallContact patch = contact;
      patch.spot -= arm / 3;
      const float area = -Dot(arm, way) / (2 * work.grid.placement.spacing);
      work.around.Press(patch, up * (area * solution_[cell] *
                                     CellMass(work.pool) * work.pool.spacing));
    }
  }
}

void LiquidProjection::Project(const Work& work) {
  LiquidGrid& grid = work.grid;
  Pool& pool = work.pool;
  const float h = work.around.h();
  const Rows cells(grid.layout, kCenters);
  SetWallVelocities(work);
  Field& inflows = solver_.right_side();
  cells.ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    inflows[i] =
        IsLiquid(i) ? -DivergenceAt(grid.layout, grid.velocities, i) : 0;
  });
  pool.report.iterations += static_cast<float>(
      solver_
          .Solve({.absolute = 1e-5F / h, .relative = 1e-4F}, work.crew,
                 solution_,
                 [&](const Field& pressures, Field& product) {
                   AddBodies(work, pressures, product);
                 })
          .iterations);
  SubtractGradient(work, grid.velocities);
  for (const auto& [cell, way, contact] : bearings_) {
    work.around.Press(contact,
                      way * (solution_[cell] * CellMass(pool) * pool.spacing));
  }
  Seep(work);
  work.around.TakePushes();
  SetWallVelocities(work);
  const float pascals =
      pool.density * pool.spacing * grid.placement.spacing / h;
  cells.ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    grid.pressures[i] += solution_[i] * pascals;
  });
}

void LiquidProjection::EvenOut(const Work& work) {
  // Of an error, the share that one substep mends, and the most that counts.
  constexpr float kMended = 0.4F, kMostError = 0.5F;
  LiquidGrid& grid = work.grid;
  const GridLayout& layout = grid.layout;
  const FaceField& openings = work.obstacles.openings();
  Field& excess = solver_.right_side();
  double compression = 0, count = 0;
  Rows(layout, kCenters).InOrder([&](ptrdiff_t i, Cell) {
    excess[i] = 0;
    if (!IsLiquid(i)) return;
    // By the surface, a cell that is short of particles is as it should be.
    float least = -kMostError;
    for (int axis = 0; axis < 3; ++axis) {
      const ptrdiff_t stride = layout.stride(axis);
      if ((openings[axis][i] > 0 && !IsLiquid(i - stride)) ||
          (openings[axis][i + stride] > 0 && !IsLiquid(i + stride))) {
        least = 0;
      }
    }
    const float error = grid.fills[i] - work.obstacles.room()[i];
    excess[i] = kMended * std::clamp(error, least, kMostError);
    compression += std::max(error, 0.0F);
    ++count;
  });
  float& reported = work.pool.report.density_error;
  reported =
      std::max(reported, static_cast<float>(compression / (count + 1e-9)));
  solver_.Solve({.absolute = 1e-3F, .relative = 0.02F}, work.crew, solution_);
  Clear(layout, grid.shifts);
  SubtractGradient(work, grid.shifts);
}

}  // namespace kinema::fluid
