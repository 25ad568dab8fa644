// How bodies differ from one another and change as they bend, learned from
// examples. Anguelov et al., "SCAPE: Shape Completion and Animation of People",
// 2005.

#ifndef KINEMA_CORE_FIGURE_BODY_BODY_SPACE_H_
#define KINEMA_CORE_FIGURE_BODY_BODY_SPACE_H_

#include <span>
#include <utility>
#include <vector>

#include "core/animation/joint_rule.h"
#include "core/figure/rest_skin.h"

namespace kinema::figure {

using Body = std::vector<Vec3>;

// The principal components of how each triangle is deformed. Each is a blend of
// the examples, so it is a mesh as it stands and needs no solve to join its
// triangles. The rig must outlive it.
class BodySpace {
 public:
  // The rig's own body is one more example. All are in its rest pose, with its
  // vertices.
  BodySpace(const Rig& rig, std::span<const Body> bodies);

  size_t size() const { return components_.size(); }

  // `amounts` are standard deviations, of the first so many components.
  Rig Make(std::span<const double> amounts) const;

  // `other` with the skeleton and the weights of the body that is nearest to
  // it, and the mean distance between the two.
  std::pair<Rig, float> Transfer(const Rig& other) const;

 private:
  Body MovesFor(std::span<const double> amounts) const;
  Rig Moved(const Body& moves) const;

  const Rig& rig_;
  RestSkin skin_;
  // From the rig's own.
  Body mean_;
  std::vector<Body> components_;
};

struct PosedBody {
  Pose pose;
  Body points;
};

// The weight of a morph target, as one part of a joint's turn from rest.
struct PoseFeature {
  int joint = 0, axis = 0;
  // Each way has its own, since a limb bulges unlike as it bends and as it
  // straightens.
  float sign = 1;
  std::string morph;
  std::vector<int> morphs;
};

// For each vertex, the ridge regression of what skinning gets wrong on the
// turns of the joints that move it.
std::vector<NewMorph> LearnPoseShapes(const Rig& rig,
                                      std::span<const PosedBody> examples,
                                      std::vector<PoseFeature>& features);

class PoseShapes final : public JointRule {
 public:
  explicit PoseShapes(std::vector<PoseFeature> features)
      : features_(std::move(features)) {}

  absl::Status Apply(const Puppet& puppet) const override;

 private:
  std::vector<PoseFeature> features_;
};

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_BODY_BODY_SPACE_H_
