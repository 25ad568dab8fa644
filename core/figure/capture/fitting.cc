#include "core/figure/capture/fitting.h"

#include <algorithm>
#include <set>

#include "Eigen/Cholesky"
#include "core/figure/capture/tracking.h"
#include "core/figure/humanoid.h"
#include "core/figure/pose_recorder.h"
#include "core/figure/rest_skin.h"
#include "core/geometry/vec3d.h"

namespace kinema::figure {
namespace {

Eigen::Vector3d AsColumn(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 AsVec3(const Eigen::Vector3d& v) {
  return Vec3d{v.x(), v.y(), v.z()}.Rounded();
}

struct Unknowns {
  Unknowns(const Skeleton& skeleton, std::span<const WornMarker> markers)
      : root(markers[0].joint) {
    for (const WornMarker& marker : markers)
      root = CommonAncestor(skeleton, root, marker.joint);
    std::set<int> turned, weighed;
    for (const WornMarker& marker : markers) {
      for (int joint = marker.joint; joint >= root;
           joint = skeleton.parents[joint])
        turned.insert(joint);
      for (const auto& [morph, move] : marker.morphs) weighed.insert(morph);
    }
    joints.assign(turned.begin(), turned.end());
    morphs.assign(weighed.begin(), weighed.end());
  }

  // The root's move, each joint's turn, and the weights.
  Eigen::Index first_morph() const { return 3 + 3 * std::ssize(joints); }
  Eigen::Index size() const { return first_morph() + std::ssize(morphs); }

  int root;
  std::vector<int> joints, morphs;
};

class PoseFitter {
 public:
  PoseFitter(const Rig& rig, std::span<const WornMarker> markers)
      : rig_(rig),
        markers_(markers),
        unknowns_(rig.skeleton, markers),
        rest_(rig),
        pose_(rig) {
    for (const WornMarker& marker : markers)
      size_ =
          std::max(size_, Length(RestPlace(marker) - RestPlace(markers[0])));
  }

  const Unknowns& unknowns() const { return unknowns_; }
  Pose& pose() { return pose_; }

  // Moves the whole rig, as it is posed, onto the markers.
  void Align(std::span<const Vec3> seen) {
    const std::vector<Affine> placed = Placed(rig_.skeleton, pose_);
    std::vector<Vec3> from, to;
    for (const WornMarker& marker : markers_) {
      from.push_back(marker.At(placed, pose_.morph_weights()));
      to.push_back(seen[marker.label]);
    }
    const Isometry motion = BestRigidMotion(from, to).value_or(Isometry());
    Shift(placed, motion.Point(placed[unknowns_.root].origin) -
                      placed[unknowns_.root].origin);
    TurnJoint(rig_.skeleton, unknowns_.root, motion.rotation, pose_);
  }

  // One step of Gauss and Newton. Returns the sum of the squares before it, and
  // adds to the markers that were seen.
  double Improve(std::span<const Vec3> seen, size_t& count) {
    const std::vector<Affine> placed = Placed(rig_.skeleton, pose_);
    Eigen::MatrixXd slopes =
        Eigen::MatrixXd::Zero(3 * std::ssize(markers_), unknowns_.size());
    Eigen::VectorXd misses = Eigen::VectorXd::Zero(slopes.rows());
    for (Eigen::Index i = 0; i < std::ssize(markers_); ++i) {
      const WornMarker& marker = markers_[i];
      if (!IsFinite(seen[marker.label])) continue;
      ++count;
      const Vec3 place = marker.At(placed, pose_.morph_weights());
      misses.segment<3>(3 * i) = AsColumn(seen[marker.label] - place);
      slopes.block<3, 3>(3 * i, 0).setIdentity();
      for (int joint = marker.joint; joint >= unknowns_.root;
           joint = rig_.skeleton.parents[joint]) {
        for (int axis = 0; axis < 3; ++axis)
          slopes.block<3, 1>(3 * i,
                             3 + 3 * IndexIn(unknowns_.joints, joint) + axis) =
              AsColumn(Cross(Vec3::Axis(axis), place - placed[joint].origin));
      }
      for (const auto& [morph, move] : marker.morphs)
        slopes.block<3, 1>(
            3 * i, unknowns_.first_morph() + IndexIn(unknowns_.morphs, morph)) =
            AsColumn(placed[marker.joint].Vector(move));
    }
    Take(placed,
         Solve(slopes.transpose() * slopes, slopes.transpose() * misses));
    return misses.squaredNorm();
  }

 private:
  static Eigen::Index IndexIn(const std::vector<int>& sorted, int value) {
    return std::ranges::lower_bound(sorted, value) - sorted.begin();
  }

  Vec3 RestPlace(const WornMarker& marker) const {
    return marker.At(Placed(rig_.skeleton, rest_), rig_.rest_morphs);
  }

  // What no marker tells goes back to rest, and weights stay from 0 to 1.
  Eigen::VectorXd Solve(Eigen::MatrixXd curvature, Eigen::VectorXd downhill) {
    const double slack = std::pow(0.002 * size_, 2),
                 damping = std::pow(0.004 * size_, 2),
                 thrift = std::pow(0.0005 * size_, 2);
    curvature.diagonal().head(unknowns_.first_morph()).array() += damping;
    for (Eigen::Index i = 1; i < std::ssize(unknowns_.joints); ++i) {
      const int joint = unknowns_.joints[i];
      const Vec3 home =
          Rotate(RotationOf(rig_.skeleton, pose_, rig_.skeleton.parents[joint]),
                 ToRotationVector(rest_.Get(joint).rotation *
                                  Conjugate(pose_.Get(joint).rotation)));
      curvature.diagonal().segment<3>(3 + 3 * i).array() += slack;
      downhill.segment<3>(3 + 3 * i) += slack * AsColumn(home);
    }
    for (Eigen::Index i = unknowns_.first_morph(); i < unknowns_.size(); ++i) {
      const float weight =
          pose_.morph_weights()[unknowns_.morphs[i - unknowns_.first_morph()]];
      downhill[i] -= thrift * weight;
      const bool is_pressed =
          (weight <= 0 && downhill[i] < 0) || (weight >= 1 && downhill[i] > 0);
      curvature(i, i) += is_pressed ? 1e9 : thrift;
    }
    return curvature.ldlt().solve(downhill);
  }

  void Shift(std::span<const Affine> placed, Vec3 move) {
    const int parent = rig_.skeleton.parents[unknowns_.root];
    Transform local = pose_.Get(unknowns_.root);
    local.position +=
        parent == kNoJoint
            ? move
            : Inverse(placed[parent]).value_or(Affine()).Vector(move);
    pose_.Set(unknowns_.root, local);
  }

  void Take(std::span<const Affine> placed, Eigen::VectorXd step) {
    constexpr double kMostTurn = 0.5;
    if (!step.allFinite()) return;
    step /= std::max(
        step.segment(3, unknowns_.first_morph() - 3).lpNorm<Eigen::Infinity>() /
            kMostTurn,
        1.0);
    Shift(placed, AsVec3(step.head<3>()));
    for (Eigen::Index i = std::ssize(unknowns_.joints); i-- > 0;)
      TurnJoint(rig_.skeleton, unknowns_.joints[i],
                FromRotationVector(AsVec3(step.segment<3>(3 + 3 * i))), pose_);
    const std::span<float> weights = pose_.morph_weights();
    for (Eigen::Index i = 0; i < std::ssize(unknowns_.morphs); ++i)
      weights[unknowns_.morphs[i]] =
          std::clamp(weights[unknowns_.morphs[i]] +
                         static_cast<float>(step[unknowns_.first_morph() + i]),
                     0.0F, 1.0F);
    for (size_t i = 0; i < weights.size() && !unknowns_.morphs.empty(); ++i)
      weights[i] = weights[FirstOfItsName(rig_, static_cast<int>(i))];
  }

  const Rig& rig_;
  std::span<const WornMarker> markers_;
  Unknowns unknowns_;
  Pose rest_, pose_;
  float size_ = 1e-3F;
};

// From where its markers are in `reference` to where they are in a frame.
std::optional<Isometry> MotionOfSegment(const MarkedSegment& segment,
                                        std::span<const Vec3> reference,
                                        std::span<const Vec3> frame) {
  std::vector<Vec3> from, to;
  for (const int label : segment.labels) {
    from.push_back(reference[label]);
    to.push_back(frame[label]);
  }
  return BestRigidMotion(from, to);
}

Vec3 MiddleOfSegment(const MarkedSegment& segment,
                     std::span<const Vec3> frame) {
  Vec3 sum;
  for (const int label : segment.labels) sum += frame[label];
  return sum / static_cast<float>(segment.labels.size());
}

Vec3 JointBetween(const MarkedSegment& parent, const MarkedSegment& child,
                  const MarkerTake& take, std::span<const Vec3> reference) {
  // Along a hinge every point stays put, and the one between the markers is
  // taken.
  constexpr double kPullToMiddle = 3e-4;
  const Vec3 middle = Lerp(MiddleOfSegment(parent, reference),
                           MiddleOfSegment(child, reference), 0.5F);
  Eigen::Matrix3d curvature =
      Eigen::Matrix3d::Identity() *
      (kPullToMiddle * static_cast<double>(take.frame_count()));
  Eigen::Vector3d downhill = Eigen::Vector3d::Zero();
  for (size_t frame = 0; frame < take.frame_count(); ++frame) {
    const std::optional<Isometry> a = MotionOfSegment(parent, reference,
                                                      take.Frame(frame)),
                                  b = MotionOfSegment(child, reference,
                                                      take.Frame(frame));
    if (!a || !b) continue;
    Eigen::Matrix3d slopes;
    for (int axis = 0; axis < 3; ++axis)
      slopes.col(axis) =
          AsColumn(a->Vector(Vec3::Axis(axis)) - b->Vector(Vec3::Axis(axis)));
    curvature += slopes.transpose() * slopes;
    downhill +=
        slopes.transpose() * AsColumn(b->Point(middle) - a->Point(middle));
  }
  return middle + AsVec3(curvature.ldlt().solve(downhill));
}

}  // namespace

Vec3 WornMarker::At(std::span<const Affine> placed,
                    std::span<const float> morph_weights) const {
  Vec3 place = offset;
  for (const auto& [morph, move] : morphs) place += move * morph_weights[morph];
  return placed[joint].Point(place);
}

void PutOn(const Rig& rig, std::span<const Vec3> positions,
           std::span<WornMarker> markers) {
  constexpr float kOnTheSkin = 0.015F;
  const RestSkin skin(rig);
  for (size_t i = 0; i < markers.size(); ++i) {
    WornMarker& marker = markers[i];
    const Affine inward =
        Inverse(skin.joints()[marker.joint]).value_or(Affine());
    marker.offset = inward.Point(positions[i]);
    const auto nearest = std::ranges::min_element(
        skin.points(), {},
        [&](Vec3 point) { return SquaredLength(point - positions[i]); });
    if (nearest == skin.points().end() ||
        Distance(*nearest, positions[i]) > kOnTheSkin)
      continue;
    for (const auto& [morph, move] :
         skin.MorphsOf(nearest - skin.points().begin())) {
      marker.morphs.emplace_back(FirstOfItsName(rig, morph),
                                 inward.Vector(move));
      marker.offset -= inward.Vector(move) * rig.rest_morphs[morph];
    }
  }
}

size_t CountUnknowns(const Skeleton& skeleton,
                     std::span<const WornMarker> markers) {
  return Unknowns(skeleton, markers).size();
}

FittedTake FitPoses(const Rig& rig, std::span<const WornMarker> markers,
                    const MarkerTake& take) {
  constexpr int kStepsAtFirst = 40, kStepsInAFrame = 4;
  PoseFitter fitter(rig, markers);
  std::vector<int> morphs;
  for (int i = 0; i < std::ssize(rig.morph_names); ++i) {
    if (std::ranges::binary_search(fitter.unknowns().morphs,
                                   FirstOfItsName(rig, i)))
      morphs.push_back(i);
  }
  PoseRecorder recorder(fitter.unknowns().root, fitter.unknowns().joints,
                        morphs);
  double squares = 0;
  size_t seen = 0;
  for (size_t frame = 0; frame < take.frame_count(); ++frame) {
    if (seen == 0) fitter.Align(take.Frame(frame));
    size_t ignored = 0;
    for (int i = seen == 0 ? kStepsAtFirst : kStepsInAFrame; i > 1; --i)
      fitter.Improve(take.Frame(frame), ignored);
    squares += fitter.Improve(take.Frame(frame), seen);
    recorder.Add(static_cast<double>(frame) / take.rate, fitter.pose());
  }
  return {std::move(recorder).Finish(),
          static_cast<float>(std::sqrt(
              squares / static_cast<double>(std::max<size_t>(seen, 1))))};
}

absl::StatusOr<Skeleton> FitSkeleton(std::span<const MarkedSegment> segments,
                                     const MarkerTake& take,
                                     std::vector<WornMarker>& markers) {
  const auto has_all = [&](size_t frame) {
    return std::ranges::all_of(segments, [&](const MarkedSegment& segment) {
      return IsFinite(MiddleOfSegment(segment, take.Frame(frame)));
    });
  };
  size_t first = 0;
  while (first < take.frame_count() && !has_all(first)) ++first;
  if (first == take.frame_count())
    return Invalid("no frame sees all of their markers");
  const std::span<const Vec3> reference = take.Frame(first);
  Skeleton skeleton;
  std::vector<Vec3> places;
  for (const MarkedSegment& segment : segments) {
    const bool is_root = segment.parent == kNoJoint;
    const Vec3 middle = MiddleOfSegment(segment, reference);
    places.push_back(is_root ? middle
                             : JointBetween(segments[segment.parent], segment,
                                            take, reference));
    for (const int label : segment.labels)
      markers.push_back(
          {label, skeleton.size(), reference[label] - places.back()});
    skeleton.names.Add(segment.name);
    skeleton.parents.push_back(segment.parent);
    skeleton.rest.push_back(
        {places.back() - (is_root ? Vec3() : places[segment.parent])});
    skeleton.tips.emplace_back((middle - places.back()) * 2);
    if (!is_root) skeleton.tips[segment.parent].reset();
  }
  return skeleton;
}

}  // namespace kinema::figure
