#include "core/figure/face/face_muscles.h"

#include <algorithm>

#include "Eigen/SparseCholesky"
#include "core/figure/humanoid.h"
#include "core/geometry/weld.h"

namespace kinema::figure {

Vec3 FaceMuscle::PullAt(Vec3 point) const {
  const float length = Distance(origin, insertion);
  const Vec3 fibre = (insertion - origin) / length,
             from_origin = point - origin;
  const float along = Dot(from_origin, fibre) / length,
              aside = Length(from_origin - fibre * (along * length));
  if (kind == Kind::kSphincter)
    return from_origin *
           ((Ramp(1, 2.2F, std::hypot(along, aside / width)) - 1) / 3);
  const float reach =
      kind == Kind::kSheet ? along : Length(from_origin) / length;
  // A linear muscle acts in a cone, and a sheet in a slab.
  const float across =
      aside / (width * (kind == Kind::kSheet ? 1 : std::max(along, 1e-3F)));
  const float share = (Ramp(0, 1, reach) - Ramp(1, 1.8F, reach)) *
                      (1 - Ramp(kind == Kind::kSheet ? 0.6F : 0, 1, across));
  return (kind == Kind::kSheet ? fibre : Normalized(from_origin)) *
         (-share * length / 3);
}

std::vector<Vec3> MovesOfSkin(const Mesh& skin, const FaceMuscle& muscle,
                              float spread) {
  const std::vector<uint32_t> welded = Weld(skin.positions);
  const float reach =
      2.2F * std::max(Distance(muscle.origin, muscle.insertion), muscle.width) +
      4 * spread;
  // The skin farther off stays.
  std::vector<int> numbers(welded.size(), -1);
  std::vector<Eigen::Triplet<double>> springs;
  std::vector<Vec3> pulls;
  for (size_t i = 0; i < welded.size(); ++i) {
    if (welded[i] != i || Distance(skin.positions[i], muscle.origin) > reach)
      continue;
    numbers[i] = static_cast<int>(pulls.size());
    springs.emplace_back(numbers[i], numbers[i], 1);
    pulls.push_back(muscle.PullAt(skin.positions[i]));
  }
  std::vector<Vec3> moves(welded.size());
  if (std::ranges::count(pulls, Vec3()) == std::ssize(pulls)) return moves;
  for (const Triangle& triangle : skin.triangles) {
    for (int i = 0; i < 3; ++i) {
      const uint32_t a = welded[triangle[i]], b = welded[triangle[(i + 1) % 3]];
      // Each edge is met twice, and a vertex has six.
      const double stiffness = std::min(
          spread * spread /
              (3 * SquaredLength(skin.positions[a] - skin.positions[b]) +
               1e-20),
          1e4);
      for (const auto& [one, other] :
           {std::pair(numbers[a], numbers[b]), {numbers[b], numbers[a]}}) {
        if (one >= 0) springs.emplace_back(one, one, stiffness);
        if (one >= 0 && other >= 0)
          springs.emplace_back(one, other, -stiffness);
      }
    }
  }
  Eigen::SparseMatrix<double> system(std::ssize(pulls), std::ssize(pulls));
  system.setFromTriplets(springs.begin(), springs.end());
  Eigen::MatrixX3d wanted(pulls.size(), 3);
  for (Eigen::Index i = 0; i < wanted.rows(); ++i)
    wanted.row(i) << pulls[i].x, pulls[i].y, pulls[i].z;
  const Eigen::MatrixX3f settled =
      Eigen::MatrixX3d(
          Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>>(system).solve(
              wanted))
          .cast<float>();
  for (size_t i = 0; i < moves.size(); ++i) {
    if (const int row = numbers[welded[i]]; row >= 0)
      moves[i] = {settled(row, 0), settled(row, 1), settled(row, 2)};
  }
  return moves;
}

}  // namespace kinema::figure
