#include "core/soft/damping.h"

#include <vector>

#include "core/geometry/vec3d.h"
#include "core/world/colliders.h"

namespace kinema::soft {
namespace {

// The sums that give a connected piece's rigid motion.
struct RigidFit {
  void Add(double own, Vec3d at, Vec3d speed) {
    mass += own;
    center += at * own;
    velocity += speed * own;
    spin += Cross(at, speed) * own;
    squares += Vec3d{at.x * at.x, at.y * at.y, at.z * at.z} * own;
    products += Vec3d{at.y * at.z, at.z * at.x, at.x * at.y} * own;
  }

  // Turns the sums into what they are named for.
  void Solve() {
    center = center / mass;
    velocity = velocity / mass;
    const Vec3d momentum = spin - Cross(center, velocity) * mass;
    const auto [x, y, z] = center;
    squares += Vec3d{x * x, y * y, z * z} * -mass;
    products += Vec3d{y * z, z * x, x * y} * -mass;
    // A straight strand has no inertia about its own line.
    const double trace =
        (squares.x + squares.y + squares.z) * (1 + 1e-7) + 1e-30;
    const Vec3d a = {trace - squares.x, -products.z, -products.y};
    const Vec3d b = {-products.z, trace - squares.y, -products.x};
    const Vec3d c = {-products.y, -products.x, trace - squares.z};
    spin = Vec3d{Dot(Cross(b, c), momentum), Dot(Cross(c, a), momentum),
                 Dot(Cross(a, b), momentum)} /
           Dot(a, Cross(b, c));
  }

  double mass = 0;
  Vec3d center, velocity, spin, squares, products;
};

}  // namespace

void DampAllButRigid(const Structure& structure,
                     std::span<const uint32_t> fixed, float share,
                     PointState& own) {
  // A fixed point counts as this many free ones.
  constexpr double kFixedWeight = 1e5;
  std::vector<RigidFit> fits(structure.part_count);
  const Vec3 origin = own.positions[0];
  const auto add = [&](size_t i, double weight) {
    fits[structure.parts[i]].Add(weight * structure.measures[i] + 1e-30,
                                 Vec3d::From(own.positions[i] - origin),
                                 Vec3d::From(own.velocities[i]));
  };
  for (size_t i = 0; i < own.positions.size(); ++i) add(i, 1);
  for (const uint32_t point : fixed) add(point, kFixedWeight);
  std::vector<Twist> twists;
  for (RigidFit& fit : fits) {
    fit.Solve();
    twists.push_back({(fit.velocity - Cross(fit.spin, fit.center)).Rounded(),
                      fit.spin.Rounded()});
  }
  for (size_t i = 0; i < own.positions.size(); ++i) {
    own.velocities[i] =
        Lerp(own.velocities[i],
             twists[structure.parts[i]].At(own.positions[i] - origin), share);
  }
}

}  // namespace kinema::soft
