#include "core/fluid/gas/stirring.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/world/field_samples.h"

namespace kinema::fluid {

// Fedkiw, Stam and Jensen, "Visual Simulation of Smoke", 2001. Cells along the
// sides get none.
void Stirring::Confine(const GasWork& work) {
  const GridLayout layout = work.layout;
  const float strength = work.Get(work.gas.vorticity_confinement);
  const FaceField& velocities = work.state.velocities;
  swirl_.resize(layout.size());
  const Rows cells(layout, kCenters);
  // The curl, times a cell's width, waits in the accelerations.
  cells.ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    const auto slope = [&](int of, int along) {
      const float* at = &velocities[of][i];
      const ptrdiff_t next = layout.stride(of), step = layout.stride(along);
      return (at[step] + at[step + next]) - (at[-step] + at[next - step]);
    };
    const Vec3 curl = Vec3{slope(2, 1) - slope(1, 2), slope(0, 2) - slope(2, 0),
                           slope(1, 0) - slope(0, 1)} /
                      4;
    for (int axis = 0; axis < 3; ++axis) accelerations_[axis][i] = curl[axis];
    swirl_[i] = Length(curl);
  });
  cells.ForEach(work.crew, [&](ptrdiff_t i, Cell cell) {
    Vec3 rise, curl;
    bool inner = true;
    for (int axis = 0; axis < 3; ++axis) {
      const ptrdiff_t step = layout.stride(axis);
      rise[axis] = swirl_[i + step] - swirl_[i - step];
      curl[axis] = accelerations_[axis][i];
      inner &=
          step == 0 || (cell[axis] > 0 && cell[axis] + 1 < layout.cells(axis));
    }
    // Where the swirl is nearly even, its slope has no direction worth
    // following.
    const float size = Length(rise) + 0.1F * swirl_[i] + 1e-6F;
    const Vec3 push = inner ? Cross(rise, curl) * (strength / size) : Vec3();
    for (int axis = 0; axis < 3; ++axis) accelerations_[axis][i] = push[axis];
  });
}

void Stirring::AddLift(const GasWork& work, const Forces& forces) {
  // In kelvins, and as a share of the air's weight for each g/kg.
  constexpr float kAirTemperature = 293, kLightnessOfVapor = 0.00061F;
  const GasState& gas = work.state;
  const float buoyancy = work.Get(work.gas.buoyancy);
  const float weight = work.Get(work.gas.smoke_weight);
  const Vec3 down =
      work.gravity + work.placement.corner.InverseVector(forces.acceleration);
  const bool confined = work.Get(work.gas.vorticity_confinement) > 0;
  Rows(work.layout, kCenters).ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    float lightness =
        gas.heat[i] / (kAirTemperature + std::max(gas.heat[i], 0.0F));
    if (!gas.vapor.empty()) lightness += kLightnessOfVapor * gas.vapor[i];
    const Vec3 push = down * (weight * gas.smoke[i] - buoyancy * lightness);
    for (int axis = 0; axis < 3; ++axis) {
      accelerations_[axis][i] =
          (confined ? accelerations_[axis][i] : 0) + push[axis];
    }
  });
}

void Stirring::AddFields(const GasWork& work, const Forces& forces) {
  // In 1/s: how fast a wind that has a shape brings the gas there to its speed.
  constexpr float kEntrainment = 8;
  const GridLayout& layout = work.layout;
  const Isometry& frame = work.placement.corner;
  const size_t rows = static_cast<size_t>(layout.cells(1)) * layout.cells(2);
  work.crew.For(
      rows, kCellsInChunk / layout.cells(0) + 1,
      [&](size_t begin, size_t end, int) {
        std::vector<Vec3> points(layout.cells(0));
        std::vector<FieldSample> samples(points.size());
        for (size_t row = begin; row < end; ++row) {
          Cell cell = {0, static_cast<int>(row % layout.cells(1)),
                       static_cast<int>(row / layout.cells(1))};
          ptrdiff_t i = layout.Index(cell);
          for (Vec3& point : points) {
            point = work.placement.Point(GridLayout::CenterOf(cell));
            ++cell[0];
          }
          SampleFields(forces, work.time, points, samples);
          for (const FieldSample& sample : samples) {
            const Vec3 gust = frame.InverseVector(sample.wind - forces.wind);
            const Vec3 lag = work.state.wind + gust -
                             VelocityAtCenter(layout, work.state.velocities, i);
            const float rate =
                sample.drag + (gust == Vec3() ? 0 : kEntrainment);
            const Vec3 push =
                frame.InverseVector(sample.acceleration - forces.acceleration) +
                lag * (rate / (1 + rate * work.h));
            for (int axis = 0; axis < 3; ++axis)
              accelerations_[axis][i] += push[axis];
            ++i;
          }
        }
      });
}

const FaceField& Stirring::Find(const GasWork& work, const Forces& forces) {
  for (Field& field : accelerations_) field.resize(work.layout.size());
  if (work.Get(work.gas.vorticity_confinement) > 0) Confine(work);
  AddLift(work, forces);
  if (!forces.varying.empty() || forces.drag > 0) AddFields(work, forces);
  return accelerations_;
}

}  // namespace kinema::fluid
