#include "core/figure/body/body_space.h"

#include <algorithm>

#include "Eigen/Cholesky"
#include "Eigen/Eigenvalues"
#include "core/base/parallel.h"
#include "core/base/status.h"
#include "core/figure/humanoid.h"
#include "core/geometry/nearest_element.h"
#include "core/geometry/surface.h"
#include "core/geometry/vec3d.h"
#include "core/rig/posed_vertices.h"

namespace kinema::figure {
namespace {

void AddScaled(const Body& body, double amount, Body& sum) {
  for (size_t i = 0; i < sum.size(); ++i)
    sum[i] += body[i] * static_cast<float>(amount);
}

// The products of the bodies' gradients over the mesh, in which a move of the
// whole counts for nothing.
Eigen::MatrixXd GradientProducts(const Mesh& mesh,
                                 std::span<const Body> bodies) {
  Eigen::MatrixXd products = Eigen::MatrixXd::Zero(std::ssize(bodies),
                                                   std::ssize(bodies)),
                  gradients(6, bodies.size());
  for (const auto [a, b, c] : mesh.triangles) {
    const Vec3 u = mesh.positions[b] - mesh.positions[a],
               v = mesh.positions[c] - mesh.positions[a];
    const float twice_area = Length(Cross(u, v));
    if (!(twice_area > 1e-6F * SquaredLength(u))) continue;
    for (Eigen::Index i = 0; i < gradients.cols(); ++i) {
      const Vec3 along = (bodies[i][b] - bodies[i][a]) / Length(u),
                 across = (bodies[i][c] - bodies[i][a] -
                           along * (Dot(u, v) / Length(u))) *
                          (Length(u) / twice_area);
      gradients.col(i) << along.x, along.y, along.z, across.x, across.y,
          across.z;
    }
    products.noalias() +=
        twice_area * gradients.transpose().lazyProduct(gradients);
  }
  return products;
}

// A surface, to find nearest points on.
struct Target {
  explicit Target(Mesh mesh)
      : surface(std::make_shared<const Mesh>(std::move(mesh))) {}

  // The triangle, and the way from the point to it.
  std::pair<uint32_t, Vec3> Nearest(Vec3 point) const {
    const Shape shape = {.kind = ShapeKind::kMesh, .surface = &surface};
    const uint32_t triangle =
        NearestElement(shape, point, kInfinity).value_or(0);
    const Proximity near = ProximityToElement(shape, triangle, point);
    return {triangle, near.normal * -near.distance};
  }

  // The triangle's corner that is nearest to the point.
  uint32_t CornerNear(uint32_t triangle, Vec3 point) const {
    return std::ranges::min(
        surface.mesh()->triangles[triangle], {}, [&](uint32_t corner) {
          return SquaredLength(surface.mesh()->positions[corner] - point);
        });
  }

  Surface surface;
};

float FeatureIn(const Skeleton& skeleton, const Pose& pose,
                const PoseFeature& feature) {
  return std::max(
      feature.sign *
          ToRotationVector(Conjugate(skeleton.rest[feature.joint].rotation) *
                           pose.Get(feature.joint).rotation)[feature.axis],
      0.0F);
}

// What would have to be added at rest for skinning to give the example.
Body UnposedMisses(const Rig& rig, const RestSkin& skin,
                   const PosedBody& example) {
  const std::vector<Affine> placed = Placed(rig.skeleton, example.pose);
  Arena arena;
  const std::span<const Vec3> skinned =
      PoseVertices(rig, placed, rig.rest_morphs, {}, arena).positions;
  Body misses(skinned.size());
  for (size_t vertex = 0; vertex < misses.size(); ++vertex) {
    Affine blend = {{}, {}, {}};
    for (const auto& [joint, weight] : skin.InfluencesOf(vertex)) {
      const Affine turn =
          placed[joint] * Inverse(skin.joints()[joint]).value_or(Affine());
      blend = {blend.x + turn.x * weight, blend.y + turn.y * weight,
               blend.z + turn.z * weight};
    }
    misses[vertex] = Inverse(blend).value_or(Affine()).Vector(
        example.points[vertex] - skinned[vertex]);
  }
  return misses;
}

}  // namespace

BodySpace::BodySpace(const Rig& rig, std::span<const Body> bodies)
    : rig_(rig), skin_(rig), mean_(skin_.points().size()) {
  std::vector<Body> offsets(bodies.begin(), bodies.end());
  offsets.push_back(skin_.points());
  const auto count = static_cast<double>(offsets.size());
  for (Body& offset : offsets) {
    AddScaled(skin_.points(), -1, offset);
    AddScaled(offset, 1 / count, mean_);
  }
  for (Body& offset : offsets) AddScaled(mean_, -1, offset);
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> principal(
      GradientProducts(skin_.mesh(), offsets));
  const Eigen::Index last = principal.eigenvalues().size() - 1;
  for (Eigen::Index i = last; i > 0 && principal.eigenvalues()[i] >
                                           1e-6 * principal.eigenvalues()[last];
       --i) {
    const Eigen::VectorXd blend = principal.eigenvectors().col(i);
    // Each points toward the example that has the most of it.
    const double sign = blend.maxCoeff() >= -blend.minCoeff() ? 1 : -1;
    Body& component = components_.emplace_back(mean_.size());
    for (Eigen::Index k = 0; k <= last; ++k)
      AddScaled(offsets[k], sign * blend[k] / std::sqrt(count - 1), component);
  }
}

Body BodySpace::MovesFor(std::span<const double> amounts) const {
  Body moves = mean_;
  for (size_t i = 0; i < std::min(amounts.size(), components_.size()); ++i)
    AddScaled(components_[i], amounts[i], moves);
  return moves;
}

// A joint moves as the affine map that best fits the skin round it does.
Rig BodySpace::Moved(const Body& moves) const {
  const int count = rig_.skeleton.size();
  const double near = 0.02 * Length(BoundsOf(skin_.points()).size());
  std::vector<Eigen::Matrix4d> spreads(
      count,
      Eigen::Vector4d(1e-12, 1e-9, 1e-9, 1e-9).asDiagonal().toDenseMatrix());
  std::vector<Eigen::Matrix<double, 4, 3>> sums(
      count, Eigen::Matrix<double, 4, 3>::Zero());
  for (size_t vertex = 0; vertex < moves.size(); ++vertex) {
    for (const auto& [joint, weight] : skin_.InfluencesOf(vertex)) {
      const Vec3 arm = skin_.points()[vertex] - skin_.joints()[joint].origin;
      const Eigen::Vector4d place(1, arm.x / near, arm.y / near, arm.z / near);
      const double share = weight / std::pow(place.squaredNorm(), 2);
      spreads[joint] += share * place * place.transpose();
      sums[joint] +=
          share * place *
          Eigen::RowVector3d(moves[vertex].x, moves[vertex].y, moves[vertex].z);
    }
  }
  Body joint_moves(count);
  for (int joint = 0; joint < count; ++joint) {
    const Eigen::Matrix<float, 4, 3> fit =
        spreads[joint].ldlt().solve(sums[joint]).cast<float>();
    const int parent = rig_.skeleton.parents[joint];
    joint_moves[joint] = spreads[joint](0, 0) < 1e-9 && parent != kNoJoint
                             ? joint_moves[parent]
                             : Vec3{fit(0, 0), fit(0, 1), fit(0, 2)};
  }
  return skin_.Moved(moves, joint_moves);
}

Rig BodySpace::Make(std::span<const double> amounts) const {
  return Moved(MovesFor(amounts));
}

std::pair<Rig, float> BodySpace::Transfer(const Rig& other) const {
  constexpr int kRounds = 25;
  constexpr size_t kMostPairs = 2000;
  const RestSkin theirs(other);
  const auto count = static_cast<Eigen::Index>(size());
  // The amounts, and then a move of the whole.
  Eigen::VectorXd found = Eigen::VectorXd::Zero(count + 3);
  const Vec3 start =
      BoundsOf(theirs.points()).center() - BoundsOf(skin_.points()).center();
  found.tail<3>() << start.x, start.y, start.z;
  const auto moves_now = [&] {
    Body moves = MovesFor({found.data(), size()});
    for (Vec3& move : moves)
      move += Vec3d{found[count], found[count + 1], found[count + 2]}.Rounded();
    return moves;
  };
  const auto body_now = [&] {
    Mesh mesh = skin_.mesh();
    AddScaled(moves_now(), 1, mesh.positions);
    return mesh;
  };
  // Closest points by turns, each free to slide over the surface. Chen and
  // Medioni, 1992.
  const size_t stride = theirs.points().size() / kMostPairs + 1;
  for (int round = 0; round < kRounds; ++round) {
    const Target ours(body_now());
    Eigen::MatrixXd curvature = Eigen::MatrixXd::Zero(count + 3, count + 3);
    Eigen::VectorXd downhill = Eigen::VectorXd::Zero(count + 3),
                    slopes(count + 3);
    for (size_t i = 0; i < theirs.points().size(); i += stride) {
      const auto [triangle, way] = ours.Nearest(theirs.points()[i]);
      const auto [a, b, c] = ours.surface.mesh()->Corners(triangle);
      const uint32_t corner = ours.CornerNear(triangle, theirs.points()[i]);
      const Vec3 normal = Normalized(way, Normalized(Cross(b - a, c - a)));
      for (Eigen::Index k = 0; k < count; ++k)
        slopes[k] = Dot(components_[k][corner], normal);
      slopes.tail<3>() << normal.x, normal.y, normal.z;
      curvature.noalias() += slopes * slopes.transpose();
      downhill -= slopes * Dot(way, normal);
    }
    curvature.diagonal() = curvature.diagonal() * 1.02 +
                           Eigen::VectorXd::Constant(count + 3, 1e-9);
    found += curvature.ldlt().solve(downhill);
  }
  const Target ours(body_now());
  std::vector<Influences> influences;
  float miss = 0;
  for (const Vec3 point : theirs.points()) {
    const auto [triangle, way] = ours.Nearest(point);
    influences.push_back(skin_.InfluencesOf(ours.CornerNear(triangle, point)));
    miss += Length(way) / static_cast<float>(theirs.points().size());
  }
  return {Skinned(other, Moved(moves_now()).skeleton, influences), miss};
}

std::vector<NewMorph> LearnPoseShapes(const Rig& rig,
                                      std::span<const PosedBody> examples,
                                      std::vector<PoseFeature>& features) {
  constexpr float kLeastTurn = 0.1F;
  constexpr double kRidge = 1e-3;
  const RestSkin skin(rig);
  std::vector<NewMorph> morphs;
  for (int i = 0; i < 6 * rig.skeleton.size(); ++i) {
    PoseFeature feature = {i / 6, i / 2 % 3, i % 2 == 0 ? 1.0F : -1.0F};
    if (std::ranges::none_of(examples, [&](const PosedBody& example) {
          return FeatureIn(rig.skeleton, example.pose, feature) > kLeastTurn;
        }))
      continue;
    feature.morph = fmt::format("{}{}{}", rig.skeleton.names[feature.joint],
                                "+-"[i % 2], "xyz"[feature.axis]);
    morphs.push_back({feature.morph, Body(skin.points().size())});
    features.push_back(std::move(feature));
  }
  Eigen::MatrixXd values(examples.size(), features.size());
  std::vector<Body> misses;
  for (Eigen::Index k = 0; k < values.rows(); ++k) {
    misses.push_back(UnposedMisses(rig, skin, examples[k]));
    for (Eigen::Index i = 0; i < values.cols(); ++i)
      values(k, i) = FeatureIn(rig.skeleton, examples[k].pose, features[i]);
  }
  for (size_t vertex = 0; vertex < skin.points().size(); ++vertex) {
    const Influences influences = skin.InfluencesOf(vertex);
    // The joints at both ends of its bones.
    Eigen::MatrixXd own = values, wanted(examples.size(), 3);
    for (Eigen::Index i = 0; i < own.cols(); ++i) {
      const int joint = features[i].joint;
      if (std::ranges::none_of(influences, [&](const auto& one) {
            return one.first == joint ||
                   one.first == rig.skeleton.parents[joint];
          }))
        own.col(i).setZero();
    }
    if (own.isZero()) continue;
    for (Eigen::Index k = 0; k < own.rows(); ++k)
      wanted.row(k) << misses[k][vertex].x, misses[k][vertex].y,
          misses[k][vertex].z;
    Eigen::MatrixXd products = own * own.transpose();
    products.diagonal().array() += kRidge;
    const Eigen::MatrixXd moves =
        own.transpose() * products.ldlt().solve(wanted);
    for (Eigen::Index i = 0; i < own.cols(); ++i)
      morphs[i].moves[vertex] =
          Vec3d{moves(i, 0), moves(i, 1), moves(i, 2)}.Rounded();
  }
  return morphs;
}

absl::Status PoseShapes::Apply(const Puppet& puppet) const {
  for (const PoseFeature& feature : features_) {
    for (const int morph : feature.morphs)
      puppet.pose.morph_weights()[morph] =
          FeatureIn(puppet.skeleton, puppet.pose, feature);
  }
  return absl::OkStatus();
}

}  // namespace kinema::figure
