#ifndef KINEMA_CORE_SOFT_CLOTH_CLOTH_H_
#define KINEMA_CORE_SOFT_CLOTH_CLOTH_H_

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "core/soft/cloth/pattern.h"
#include "core/soft/deformable.h"

namespace kinema::soft {

// A piece of State, which is empty until the cloth first tears.
struct Tears {
  static constexpr std::string_view kName = "tears";

  void Fields(FieldVisitor& visit) {
    visit("corners", corners);
    visit("parents", parents);
  }

  // The three points of each of the pattern's faces.
  std::vector<uint32_t> corners;
  // For each point that has been added, the pattern's that it was torn from.
  std::vector<uint32_t> parents;
};

// Two points of a seam.
struct Stitch {
  Edge points;
  float seconds = 0;
};

// The fields mean what those of the scene's `cloth` do.
class Cloth final : public Deformable {
 public:
  explicit Cloth(Pattern cut) : pattern(std::move(cut)) {
    field = "cloth";
    points = std::move(pattern.welded.positions);
  }

  std::unique_ptr<Law> MakeLaw(const Workpiece& work) const override;
  float Clearance(const NodeState& state) const override {
    return state.properties.Get(thickness) / 2;
  }
  float LayerRadius(const NodeState& state) const override;

  const Mesh* MeshDrawn() const override { return &pattern.shown.mesh(); }
  void AddPieces(int64_t step, Pieces& pieces) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

  Pattern pattern;
  std::vector<Stitch> stitches;
  Slot<float> stretch_stiffness, shear_stiffness, bend_stiffness, thickness;
  Slot<float> drag_coefficient, pressure;
  // Only if the scene gives them.
  Slot<float> lift_coefficient, tear_strain;
  bool sealed = false, tethered = false;

 private:
  std::unique_ptr<const Structure> MakeStructure(
      const NodeState& state) const override;
  size_t PointCount(const NodeState& state) const override {
    return points.size() + state.pieces.Get<Tears>().parents.size();
  }
};

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_CLOTH_CLOTH_H_
