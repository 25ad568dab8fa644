#include "core/fluid/gas/gas_solver.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/fluid/gas/reactions.h"
#include "core/fluid/gas/sides.h"
#include "core/geometry/surface_owner.h"

namespace kinema::fluid {

namespace {

float LongestSubstep(const GasWork& work, float speed, float seconds) {
  // The cells that the flow may cross, and that gravity may pull it through.
  constexpr float kMostCells = 3, kMostFall = 2;
  constexpr float kMostRate = 1000, kMostSubsteps = 1000;
  const float width = work.placement.spacing;
  return std::max(
      {std::min(
           kMostCells * width / (speed + 1e-9F),
           std::sqrt(2 * kMostFall * width / (Length(work.gravity) + 1e-9F))),
       std::min(1 / kMostRate, seconds / 16), seconds / kMostSubsteps});
}

}  // namespace

GasSolver::GasSolver(const Model& model, int node)
    : model_(model),
      node_(node),
      gas_(*model.node(node).Find<Gas>()),
      feeding_(model) {}

// A change in the wind reaches all of the box at once.
void GasSolver::FeelWind(GasWork& work, Vec3 wind) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (work.layout.is_flat(axis)) wind[axis] = 0;
    const float change = wind[axis] - work.state.wind[axis];
    if (change == 0) continue;
    for (float& speed : work.state.velocities[axis]) speed += change;
  }
  work.state.wind = wind;
}

// Along any one axis; infinite if any is not finite.
float GasSolver::FastestSpeed(const GasWork& work) const {
  const FaceField& velocities = work.state.velocities;
  return Rows(work.layout, kCenters)
      .Greatest(work.crew, [&](ptrdiff_t i, Cell) {
        const Vec3 speeds =
            Abs({velocities[0][i], velocities[1][i], velocities[2][i]});
        return speeds.x + speeds.y + speeds.z < 1e15F
                   ? std::max({speeds.x, speeds.y, speeds.z})
                   : kInfinity;
      });
}

void GasSolver::PlaceObstacles(const GasWork& work) {
  std::vector<Placed> placed;
  for (const Wall& wall : around_.walls()) {
    const Shape& shape = wall.collider->shape;
    placed.push_back({shape, wall.pose, wall.velocity, OwnerOfSurface(shape)});
  }
  if (placement_ && placed == placed_ &&
      (placed.empty() || *placement_ == work.placement)) {
    return;
  }
  placed_ = std::move(placed);
  placement_ = work.placement;
  const GridLayout& layout = work.layout;
  obstacles_.Find(around_, layout, work.placement, nullptr, work.crew);
  FaceField& openings = obstacles_.openings();
  SetSides(gas_, 0, openings);
  PoissonMatrix& matrix = solver_.Reset(layout);
  Rows(layout, kCenters).ForEach(work.crew, [&](ptrdiff_t i, Cell cell) {
    for (int axis = 0; axis < 3; ++axis) {
      if (layout.is_flat(axis)) continue;
      (cell[axis] > 0 ? matrix.links[axis][i] : matrix.anchors[i]) +=
          openings[axis][i];
      if (cell[axis] + 1 == layout.cells(axis))
        matrix.anchors[i] += openings[axis][i + layout.stride(axis)];
    }
  });
  solver_.Prepare(false, work.crew);
}

void GasSolver::HoldClosedFaces(const GasWork& work,
                                FaceField& velocities) const {
  for (const Barrier& barrier : obstacles_.barriers()) {
    velocities[barrier.axis][barrier.face] =
        barrier.velocity - own_velocity_[barrier.axis];
  }
  MoveSides(work, velocities);
}

// For half of the substep.
void GasSolver::Accelerate(const GasWork& work, const FaceField& accelerations,
                           const FaceField& from, FaceField& to) const {
  const float* pressures = work.state.pressures.data();
  const float half = work.h / 2;
  for (int axis = 0; axis < 3; ++axis) {
    const ptrdiff_t stride = work.layout.stride(axis);
    const float *push = accelerations[axis].data(), *speeds = from[axis].data(),
                *open = obstacles_.openings()[axis].data();
    float* out = to[axis].data();
    Rows(work.layout, axis).ForEach(work.crew, [=](ptrdiff_t i, Cell) {
      out[i] = open[i] *
               (speeds[i] + half * ((push[i] + push[i - stride]) / 2 -
                                    (pressures[i] - pressures[i - stride])));
    });
  }
  HoldClosedFaces(work, to);
}

void GasSolver::FillVelocityGhosts(const GasWork& work,
                                   FaceField& velocities) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (!work.layout.is_flat(axis))
      FillGhosts(work, axis, work.state.wind[axis], velocities[axis]);
  }
}

void GasSolver::Advect(const GasWork& work) {
  GasState& gas = work.state;
  const Current current = {work.layout, gas.velocities, obstacles_.openings(),
                           work.h / gas_.spacing};
  const FaceField& accelerations = stirring_.Find(work, forces_);
  // What no face or ghost sets must not depend on Scratch.
  carried_ = gas.velocities;
  Accelerate(work, accelerations, gas.velocities, carried_);
  FillVelocityGhosts(work, carried_);
  for (int axis = 0; axis < 3; ++axis) {
    if (!work.layout.is_flat(axis))
      advection_.Carry(current, axis, work.crew, carried_[axis]);
  }
  // A wall that blows brings fresh air.
  SetSides(gas_, 1, obstacles_.openings());
  for (Field* field : {&gas.smoke, &gas.heat, &gas.fuel, &gas.vapor}) {
    if (std::ranges::all_of(*field, [](float x) { return x == 0; })) continue;
    FillGhosts(work, kCenters, 0, *field);
    advection_.Carry(current, kCenters, work.crew, *field);
  }
  SetSides(gas_, 0, obstacles_.openings());
  Accelerate(work, accelerations, carried_, gas.velocities);
}

void GasSolver::Diffuse(const GasWork& work) {
  const float ratio =
      work.Get(gas_.viscosity) * work.h / (gas_.spacing * gas_.spacing);
  for (int axis = 0; axis < 3 && ratio > 1e-7F; ++axis) {
    if (work.layout.is_flat(axis)) continue;
    std::vector<FaceRole>& roles = diffusion_.Begin(work.layout);
    Rows(work.layout, kCenters).ForEach(work.crew, [&](ptrdiff_t i, Cell) {
      roles[i] = obstacles_.openings()[axis][i] > 0 ? FaceRole::kFree
                                                    : FaceRole::kFixed;
    });
    StickToSides(work, axis, roles);
    diffusion_.Apply(axis, ratio, work.crew, work.state.velocities[axis]);
  }
  MoveSides(work, work.state.velocities);
}

void GasSolver::Project(const GasWork& work, float speed) {
  // Of the greatest speed, what may be left to flow into any one cell.
  constexpr float kLeftShare = 2e-4F;
  const GridLayout layout = work.layout;
  GasState& gas = work.state;
  const FaceField& openings = obstacles_.openings();
  const auto has_row = [&](ptrdiff_t i) {
    bool open = false;
    for (int axis = 0; axis < 3; ++axis) {
      const ptrdiff_t stride = layout.stride(axis);
      open |= stride > 0 && openings[axis][i] + openings[axis][i + stride] > 0;
    }
    return open;
  };
  const Rows cells(layout, kCenters);
  Field& inflows = solver_.right_side();
  cells.ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    inflows[i] =
        swelling_[i] * gas_.spacing - DivergenceAt(layout, gas.velocities, i);
    if (placed_.empty() || has_row(i)) return;
    inflows[i] = gas.pressures[i] = 0;
  });
  const auto [iterations, residual] =
      solver_.Solve({.absolute = kLeftShare * speed + 1e-7F, .relative = 1e-5F},
                    work.crew, correction_);
  gas.report.iterations += static_cast<float>(iterations);
  gas.report.divergence = residual / gas_.spacing;
  const float* correction = correction_.data();
  for (int axis = 0; axis < 3; ++axis) {
    const ptrdiff_t stride = layout.stride(axis);
    const float* open = openings[axis].data();
    float* speeds = gas.velocities[axis].data();
    Rows(layout, axis).ForEach(work.crew, [=](ptrdiff_t i, Cell) {
      speeds[i] -= open[i] * (correction[i] - correction[i - stride]);
    });
  }
  cells.ForEach(work.crew,
                [=, rate = 1 / work.h, to = gas.pressures.data()](
                    ptrdiff_t i, Cell) { to[i] += correction[i] * rate; });
}

bool GasSolver::Step(const Interval& interval, Crew& crew, State& state) {
  NodeState& node = state.nodes[node_];
  GasWork work = {gas_,
                  gas_.layout,
                  node.properties,
                  node.pieces.Mutable<GasState>(),
                  crew,
                  gas_.PlacementAt(node.world)};
  const Isometry end = work.placement.corner;
  const Vec3 travel = node.world.origin - interval.start_poses[node_].origin;
  own_velocity_ = end.InverseVector(travel / interval.seconds);
  work.gravity = end.InverseVector(interval.fields.gravity());
  interval.fields.FindActingOn(node_, forces_);
  std::erase_if(forces_.varying, [](const ForceField* field) {
    return field->kind == FieldKind::kFlow;
  });
  FeelWind(work, end.InverseVector(forces_.wind) - own_velocity_);
  around_.Begin(
      model_, interval,
      Transformed(end.Scaled(), {{}, gas_.layout.extent() * gas_.spacing})
          .Padded(gas_.spacing + Length(travel)),
      nullptr);

  work.state.report = {};
  for (float from = 0, to = 0; from < 1; from = to) {
    const float speed = std::max(FastestSpeed(work), feeding_.Speed(state));
    if (speed == kInfinity) return false;
    const float count =
        std::ceil((1 - from) * interval.seconds /
                      LongestSubstep(work, speed, interval.seconds) -
                  1e-3F);
    to = count <= 1 ? 1 : from + (1 - from) / count;
    work.h = (to - from) * interval.seconds;
    ++work.state.report.substeps;
    work.time = from * interval.seconds;
    work.placement.corner.position = end.position - travel * (1 - from);
    around_.BeginSubstep(from, to);
    PlaceObstacles(work);
    React(work, obstacles_.room(), swelling_);
    ResistInflow(work);
    feeding_.Apply(work, node_, state, swelling_);
    HoldClosedFaces(work, work.state.velocities);
    FillVelocityGhosts(work, work.state.velocities);
    Advect(work);
    Diffuse(work);
    Project(work, speed);
  }
  FillVelocityGhosts(work, work.state.velocities);
  return FastestSpeed(work) < kInfinity;
}

}  // namespace kinema::fluid
