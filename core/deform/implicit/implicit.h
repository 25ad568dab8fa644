// Solids that are combined by their distances.

#ifndef KINEMA_CORE_DEFORM_IMPLICIT_IMPLICIT_H_
#define KINEMA_CORE_DEFORM_IMPLICIT_IMPLICIT_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "core/deform/sources.h"

namespace kinema::deform {

struct ImplicitPart {
  enum class Kind : uint8_t { kPrimitive, kTorus, kMetaballs, kMesh, kGroup };
  // How it joins all that came before it.
  enum class Operation : uint8_t { kUnion, kSubtract, kIntersect, kBlend };
  struct Ball {
    Slot<Vec3> position;
    Slot<float> radius, strength;
  };

  Kind kind = Kind::kPrimitive;
  Operation operation = Operation::kUnion;
  Placement placement;
  Slot<float> smoothness, amount, rounding, shell;

  NodeShape primitive;
  Slot<float> ring_radius, tube_radius;
  std::vector<Ball> balls;
  // A ball's influence ends this many radii out.
  Slot<float> reach;
  std::shared_ptr<const DistanceField> mesh;
  std::vector<ImplicitPart> parts;
};

struct Implicit final : Source {
  std::shared_ptr<const DistanceField> FieldOf(
      const Inputs& inputs) const override;
  Form Make(const Inputs& inputs) const override;
  std::optional<VolumeDrawable> AsVolume(const Inputs& inputs,
                                         Arena& arena) const override;

  std::vector<ImplicitPart> parts;
  float spacing = 0;
  bool is_volume = false;
};

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_IMPLICIT_IMPLICIT_H_
