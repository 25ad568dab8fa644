#include "core/animation/joint_solids.h"

#include <map>
#include <memory>

#include "core/geometry/surface.h"
#include "core/rig/bone_capsules.h"

namespace kinema {
namespace {

JointSolid ToSolid(const BoneCapsule& capsule) {
  const Vec3 along = capsule.to - capsule.from;
  return {
      .joint = capsule.joint,
      .placement = ToAffine({capsule.from + along / 2,
                             RotationBetween({0, 1, 0}, Normalized(along))}),
      .shape = {.kind = ShapeKind::kCapsule,
                .radius = capsule.radius,
                .length = Length(along)}};
}

}  // namespace

std::vector<JointSolid> MakeJointSolids(const Rig& rig) {
  std::vector<JointSolid> solids;
  for (const BoneCapsule& capsule : rig.parts.empty()
                                        ? FitCapsulesToBones(rig.skeleton)
                                        : FitCapsulesToSkin(rig)) {
    solids.push_back(ToSolid(capsule));
  }
  std::map<const Mesh*, std::shared_ptr<const Surface>> surfaces;
  for (const RigPart& part : rig.parts) {
    if (part.skin || part.mesh->triangles.empty()) continue;
    std::shared_ptr<const Surface>& surface = surfaces[part.mesh.get()];
    if (!surface) surface = std::make_shared<Surface>(part.mesh);
    solids.push_back(
        {.joint = part.joint,
         .shape = {.kind = ShapeKind::kMesh, .surface = surface.get()},
         .surface = surface});
  }
  return solids;
}

}  // namespace kinema
