#include "core/fluid/sph/viscosity.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace kinema::fluid {
namespace {

// Twice the dimensions plus two, which makes the pairs' sum the Laplacian.
constexpr float kPairFactor = 10;
// About what the pairs of a particle resist a unit of its own speed with.
constexpr float kPairStiffness = 7.5F;

float ResistanceOf(const Portion& portion, const SphWork& work) {
  const Pool& pool = work.pool;
  return portion.viscosity * work.around.h() /
         (pool.density * pool.spacing * pool.spacing);
}

[[gnu::always_inline]] inline std::array<Quad, 4> ColumnsOf(
    const Quad* rows, const FourNeighbors& four) {
  const Quad a = four.RowOf(rows, 0), b = four.RowOf(rows, 1),
             c = four.RowOf(rows, 2), d = four.RowOf(rows, 3);
  const Quad ab_low = __builtin_shufflevector(a, b, 0, 4, 1, 5);
  const Quad ab_high = __builtin_shufflevector(a, b, 2, 6, 3, 7);
  const Quad cd_low = __builtin_shufflevector(c, d, 0, 4, 1, 5);
  const Quad cd_high = __builtin_shufflevector(c, d, 2, 6, 3, 7);
  return {__builtin_shufflevector(ab_low, cd_low, 0, 1, 4, 5),
          __builtin_shufflevector(ab_low, cd_low, 2, 3, 6, 7),
          __builtin_shufflevector(ab_high, cd_high, 0, 1, 4, 5),
          __builtin_shufflevector(ab_high, cd_high, 2, 3, 6, 7)};
}

float Total(Quad q) { return (q[0] + q[1]) + (q[2] + q[3]); }

}  // namespace

bool Viscosity::IsStiff(const SphWork& work) {
  return std::ranges::any_of(work.pool.portions, [&](const Portion& portion) {
    return ResistanceOf(portion, work) * kPairStiffness > 0.4F * portion.mass;
  });
}

// The shear between a particle and a wall half a spacing away.
float Viscosity::DragOf(const SphWork& work, const Touch& touch) const {
  return points_[touch.particle][3] * touch.contact.wall->grip * touch.slope /
         std::max(touch.contact.distance / work.pool.spacing, 0.4F);
}

void Viscosity::Prepare(const SphWork& work) {
  const Pool& pool = work.pool;
  for (auto* rows : {&points_, &pulls_, &forces_}) rows->resize(pool.size());
  for (auto* sums : {&sums_, &closing_}) sums->resize(pool.chunk_count());
  pool.ForChunks(work.crew, [&](size_t chunk, size_t begin, size_t end, int) {
    for (size_t i = begin; i < end; ++i) {
      points_[i] =
          WithLast(pool.places[i], ResistanceOf(pool.PortionOf(i), work));
      pulls_[i] = Quad{};
    }
    float closing = 0;
    for (const Touch& touch : work.touches.InChunk(chunk)) {
      const Vec3 wall = work.around.VelocityOf(touch.contact) / pool.spacing;
      pulls_[touch.particle] +=
          WithLast(quad::Load(wall), 1) * DragOf(work, touch);
      closing = std::max(
          closing, Dot(touch.contact.normal,
                       wall - quad::Store(pool.velocities[touch.particle])));
    }
    sums_[chunk] = closing;
  });
}

float Viscosity::FindForces(const SphWork& work,
                            const BulkArray<Quad>& velocities) {
  work.pool.ForChunks(
      work.crew, [&](size_t chunk, size_t begin, size_t end, int) {
        Quad closing = {};
        for (size_t i = begin; i < end; ++i) {
          const Quad own = points_[i], speed = velocities[i];
          Quad fx = {}, fy = {}, fz = {};
          for (const FourNeighbors& four : work.neighbors.Of(i)) {
            const auto weights = std::bit_cast<Quad>(four.weights);
            auto [x, y, z, resistance] = ColumnsOf(points_.data(), four);
            const auto [u, v, w, unused] = ColumnsOf(velocities.data(), four);
            x -= own[0];
            y -= own[1];
            z -= own[2];
            const Quad parting =
                (u - speed[0]) * x + (v - speed[1]) * y + (w - speed[2]) * z;
            // Two liquids resist by the harmonic mean, as layers in shear do.
            const Quad size = weights * parting * resistance /
                              ((x * x + y * y + z * z + 0.01F) *
                               (resistance + (own[3] + 1e-20F)));
            fx += size * x;
            fy += size * y;
            fz += size * z;
            closing = quad::Min(closing, parting);
          }
          forces_[i] = Quad{Total(fx), Total(fy), Total(fz), 0} *
                       (2 * kPairFactor * own[3]);
        }
        // Neighbours are on average about this many spacings apart.
        constexpr float kUsualDistance = 1.5F;
        closing_[chunk] =
            -std::min({closing[0], closing[1], closing[2], closing[3]}) /
            kUsualDistance;
      });
  return std::ranges::max(closing_);
}

// By conjugate gradients, from the forces at the present velocities.
void Viscosity::SolveImplicitly(const SphWork& work) {
  constexpr int kMostIterations = 100;
  constexpr double kLeftShare = 1e-2;
  Pool& pool = work.pool;
  residuals_.resize(pool.size());
  directions_.resize(pool.size());
  const auto sum = [&](const auto& term) {
    pool.ForChunks(work.crew, [&](size_t chunk, size_t begin, size_t end, int) {
      Quad total = {};
      for (size_t i = begin; i < end; ++i) total += term(i);
      sums_[chunk] = quad::Sum(total);
    });
    return std::accumulate(sums_.begin(), sums_.end(), 0.0);
  };
  const auto inertia = [&](size_t i) {
    return pool.places[i][3] + pulls_[i][3];
  };
  const auto eased = [&](size_t i) {
    return residuals_[i] / (inertia(i) + kPairStiffness * points_[i][3]);
  };
  double left = sum([&](size_t i) {
    residuals_[i] =
        forces_[i] + WithLast(pulls_[i], 0) - pool.velocities[i] * pulls_[i][3];
    directions_[i] = eased(i);
    return residuals_[i] * directions_[i];
  });
  const double enough = left * kLeftShare * kLeftShare;
  for (int iteration = 0; iteration < kMostIterations && left > enough;
       ++iteration) {
    FindForces(work, directions_);
    const auto length =
        static_cast<float>(left / sum([&](size_t i) {
                             forces_[i] =
                                 directions_[i] * inertia(i) - forces_[i];
                             return directions_[i] * forces_[i];
                           }));
    if (!std::isfinite(length)) break;
    const double next = sum([&](size_t i) {
      pool.velocities[i] += directions_[i] * length;
      residuals_[i] -= forces_[i] * length;
      return residuals_[i] * eased(i);
    });
    const auto kept = static_cast<float>(next / left);
    work.crew.ForEach(pool.size(), kParticlesInPlainChunk, [&](size_t i) {
      directions_[i] = eased(i) + directions_[i] * kept;
    });
    left = next;
  }
}

// A light body takes no more than would bring it to the liquid's speed.
void Viscosity::DragWalls(const SphWork& work) const {
  const Pool& pool = work.pool;
  const std::span<const PushedBody> bodies = work.around.bodies();
  std::vector<float> overshoots(bodies.size());
  for (const Touch* touch : work.touches.yielding()) {
    const PushedBody* body = touch->contact.wall->body;
    if (body == nullptr) continue;
    overshoots[body - bodies.data()] +=
        DragOf(work, *touch) * pool.unit_mass() *
        body->loose().MostComplianceAt(touch->contact.spot - body->center());
  }
  for (const Touch* touch : work.touches.yielding()) {
    const PushedBody* body = touch->contact.wall->body;
    const Vec3 slip =
        quad::Store(pool.velocities[touch->particle]) * pool.spacing -
        work.around.VelocityOf(touch->contact);
    const float ease =
        body == nullptr ? 1
                        : std::max(overshoots[body - bodies.data()] / 2, 1.0F);
    work.around.Press(touch->contact,
                      slip * (DragOf(work, *touch) * pool.unit_mass() / ease));
  }
  work.around.TakePushes();
}

float Viscosity::Apply(const SphWork& work) {
  Pool& pool = work.pool;
  Prepare(work);
  const float closing =
      std::max(std::ranges::max(sums_), FindForces(work, pool.velocities));
  if (IsStiff(work)) {
    SolveImplicitly(work);
  } else {
    work.crew.ForEach(pool.size(), kParticlesInPlainChunk, [&](size_t i) {
      const float mass = pool.places[i][3];
      pool.velocities[i] =
          (pool.velocities[i] * mass + forces_[i] + WithLast(pulls_[i], 0)) /
          (mass + pulls_[i][3]);
    });
  }
  DragWalls(work);
  return closing * pool.spacing;
}

}  // namespace kinema::fluid
