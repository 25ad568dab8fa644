#include "core/fluid/water/layer_solver.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace kinema::fluid {
namespace {

// Of a pitch, the most that water may cross in a substep. No cell can then give
// more than it has, even one that an edge has halved.
constexpr float kMostCrossed = 0.25F;

// One of a plan's two directions.
struct Way {
  Way(const Plan& plan, int axis)
      : stride(axis == 0 ? 1 : plan.columns),
        count(axis == 0 ? plan.columns : plan.rows),
        pitch(axis == 0 ? plan.pitch().x : plan.pitch().y) {}

  ptrdiff_t stride;
  int count;
  float pitch;
};

// Calls `visit(index, {column, row})` for each vertex.
template <typename Visit>
void ForVertices(const Plan& plan, Crew& crew, const Visit& visit) {
  crew.ForEach(plan.rows, 2048 / plan.columns + 1, [&](size_t row) {
    for (int column = 0; column < plan.columns; ++column) {
      visit(static_cast<ptrdiff_t>(row) * plan.columns + column,
            std::array{column, static_cast<int>(row)});
    }
  });
}

// That which the water on one side has over the higher of the two beds.
float DepthOver(const LayerState& state, ptrdiff_t from, ptrdiff_t to) {
  return std::max(
      state.depths[from] - std::max(state.bed[to] - state.bed[from], 0.0F),
      0.0F);
}

}  // namespace

float LayerSolver::LongestSubstep(const Work& work) const {
  const Vec2 pitch = work.layer.plan.pitch();
  const float width = std::min(pitch.x, pitch.y);
  if (work.layer.is_ripples())
    return 0.5F * width / work.values.Get(work.layer.speed);
  const LayerState& state = work.state;
  float deepest = 0, fastest = 0;
  for (size_t i = 0; i < state.depths.size(); ++i) {
    deepest = std::max(deepest, state.depths[i]);
    fastest = std::max(
        {fastest, std::abs(state.speeds[0][i]), std::abs(state.speeds[1][i])});
  }
  return width /
         std::max({1.2F * fastest / kMostCrossed,
                   2 * (fastest + std::sqrt(work.gravity * deepest)), 1e-9F});
}

void LayerSolver::Feed(const Work& work, double time, float h) const {
  const bool ripples = work.layer.is_ripples();
  for (const Spring& spring : work.springs) {
    const auto swing = [&](double at) {
      return spring.amplitude *
             static_cast<float>(
                 std::sin(2 * std::numbers::pi * spring.frequency * at));
    };
    const float level = swing(time + h), change = level - swing(time);
    for (const uint32_t i : spring.vertices) {
      float& depth = work.state.depths[i];
      if (!ripples) {
        depth = spring.drains
                    ? 0
                    : std::max(depth + spring.rise * h + change, 0.0F);
      } else if (spring.amplitude != 0) {
        depth = level;
      }
    }
  }
}

void LayerSolver::QuickenRipples(const Work& work, float h, Crew& crew) {
  const Plan& plan = work.layer.plan;
  LayerState& state = work.state;
  const float speed = work.values.Get(work.layer.speed);
  // Half of a wave's energy is in its speeds.
  const float kept = std::exp(-2 * work.values.Get(work.layer.damping) * h);
  const std::array ways = {Way(plan, 0), Way(plan, 1)};
  ForVertices(plan, crew, [&](ptrdiff_t i, std::array<int, 2> at) {
    for (int axis = 0; axis < 2; ++axis) {
      const auto [stride, count, pitch] = ways[axis];
      float& flux = state.speeds[axis][i];
      if (at[axis] + 1 < count) {
        flux = flux * kept - h * speed * speed / pitch *
                                 (state.depths[i + stride] - state.depths[i]);
        if (std::abs(flux) < 1e-12F) flux = 0;
      }
      fluxes_[axis][i] = flux;
    }
  });
}

void LayerSolver::FindFluxes(const Work& work, Crew& crew) {
  const Plan& plan = work.layer.plan;
  const std::array ways = {Way(plan, 0), Way(plan, 1)};
  ForVertices(plan, crew, [&](ptrdiff_t i, std::array<int, 2> at) {
    for (int axis = 0; axis < 2; ++axis) {
      const ptrdiff_t j = i + ways[axis].stride;
      const float speed = work.state.speeds[axis][i];
      fluxes_[axis][i] = at[axis] + 1 == ways[axis].count ? 0
                         : speed > 0 ? speed * DepthOver(work.state, i, j)
                                     : speed * DepthOver(work.state, j, i);
    }
  });
}

// A face's speed becomes the mean of its own and of those that flow into it.
void LayerSolver::Quicken(const Work& work, float h, Crew& crew) {
  const Plan& plan = work.layer.plan;
  const LayerState& state = work.state;
  const float roughness = work.values.Get(work.layer.roughness);
  const float friction = h * work.gravity * roughness * roughness;
  const std::array ways = {Way(plan, 0), Way(plan, 1)};
  ForVertices(plan, crew, [&](ptrdiff_t i, std::array<int, 2> at) {
    for (int axis = 0; axis < 2; ++axis) {
      const Way &along = ways[axis], &across = ways[1 - axis];
      const ptrdiff_t j = i + along.stride;
      speeds_[axis][i] = 0;
      if (at[axis] + 1 == along.count ||
          std::max(DepthOver(state, i, j), DepthOver(state, j, i)) <=
              Layer::kDry) {
        continue;
      }
      const std::vector<float>&speeds = state.speeds[axis],
            &ahead = fluxes_[axis], &aside = fluxes_[1 - axis];
      const float depth = (state.depths[i] + state.depths[j]) / 2;
      float inflow = 0, brought = 0;
      const auto take = [&](float flux, const Way& way, ptrdiff_t from) {
        const float amount = std::max(flux, 0.0F) * h / (2 * way.pitch);
        inflow += amount;
        brought += amount * (speeds[from] - speeds[i]);
      };
      if (at[axis] > 0)
        take(ahead[i - along.stride] + ahead[i], along, i - along.stride);
      if (at[axis] + 2 < along.count) take(-ahead[i] - ahead[j], along, j);
      if (at[1 - axis] > 0) {
        take(aside[i - across.stride] + aside[j - across.stride], across,
             i - across.stride);
      }
      if (at[1 - axis] + 1 < across.count)
        take(-aside[i] - aside[j], across, i + across.stride);
      const float fall =
          (state.bed[i] - state.bed[j]) + (state.depths[i] - state.depths[j]);
      const float speed = speeds[i] + brought / std::max(depth, inflow) +
                          h * work.gravity * fall / along.pitch;
      const float crosswise =
          (state.speeds[1 - axis][i] + state.speeds[1 - axis][j]) / 2;
      // Manning's law, taken at the substep's end.
      const float drag =
          friction == 0
              ? 0
              : friction * std::sqrt(speed * speed + crosswise * crosswise) /
                    (depth * std::cbrt(depth));
      const float most = kMostCrossed * along.pitch / h;
      speeds_[axis][i] =
          std::clamp(2 * speed / (1 + std::sqrt(1 + 4 * drag)), -most, most);
    }
  });
  std::swap(speeds_, work.state.speeds);
  FindFluxes(work, crew);
}

void LayerSolver::Pour(const Work& work, float h, Crew& crew) {
  const Layer& layer = work.layer;
  LayerState& state = work.state;
  const std::array ways = {Way(layer.plan, 0), Way(layer.plan, 1)};
  ForVertices(layer.plan, crew, [&](ptrdiff_t i, std::array<int, 2> at) {
    float gain = 0, leak = 0;
    for (int axis = 0; axis < 2; ++axis) {
      const auto [stride, count, pitch] = ways[axis];
      const float net =
          (at[axis] > 0 ? fluxes_[axis][i - stride] : 0) - fluxes_[axis][i];
      const bool on_edge = at[axis] == 0 || at[axis] + 1 == count;
      gain += net * (on_edge ? 2 : 1) / pitch;
      if (!on_edge || !layer.open) continue;
      // A wave leaves at its speed, and water as it would over a weir.
      leak +=
          2 / pitch *
          (layer.is_ripples()
               ? work.values.Get(layer.speed)
               : std::max(
                     0.544F * std::sqrt(work.gravity * state.depths[i]),
                     std::abs(
                         state.speeds[axis][at[axis] > 0 ? i - stride : i])));
    }
    const float depth =
        (state.depths[i] * (1 - leak * h / 2) + gain * h) / (1 + leak * h / 2);
    state.depths[i] = layer.is_ripples() ? depth : std::max(depth, 0.0F);
  });
}

bool LayerSolver::Step(const Work& work, Crew& crew) {
  constexpr float kMostSubsteps = 2000;
  for (auto* pair : {&fluxes_, &speeds_}) {
    for (std::vector<float>& values : *pair)
      values.resize(work.layer.plan.count());
  }
  work.state.substeps = 0;
  if (!work.layer.is_ripples()) FindFluxes(work, crew);
  for (float left = work.seconds; left > 0; ++work.state.substeps) {
    const float count = std::ceil(left / LongestSubstep(work) - 1e-3F);
    if (!(count <= kMostSubsteps)) return false;
    const float h = left / std::max(count, 1.0F);
    if (work.layer.is_ripples()) {
      QuickenRipples(work, h, crew);
    } else {
      Quicken(work, h, crew);
    }
    Pour(work, h, crew);
    Feed(work, work.time + (work.seconds - left), h);
    left -= h;
  }
  return std::ranges::all_of(work.state.depths,
                             [](float x) { return std::isfinite(x); });
}

}  // namespace kinema::fluid
