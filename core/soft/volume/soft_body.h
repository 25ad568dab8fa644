#ifndef KINEMA_CORE_SOFT_VOLUME_SOFT_BODY_H_
#define KINEMA_CORE_SOFT_VOLUME_SOFT_BODY_H_

#include <memory>
#include <string_view>
#include <vector>

#include "core/soft/deformable.h"
#include "core/soft/shading.h"
#include "core/soft/tiling.h"
#include "core/soft/volume/lattice.h"
#include "core/soft/volume/tet_kernels.h"

namespace kinema::soft {

// A piece of State: how each tetrahedron is turned, to start the next search.
struct TetTurns {
  static constexpr std::string_view kName = "tet_turns";

  void Fields(FieldVisitor& visit) { visit("rotations", rotations); }

  std::vector<Quat> rotations;
};

// The elements of a soft body.
struct Volume final : Structure {
  // `solid_volume` is that of the surface, which the masses add up to.
  Volume(const Lattice& lattice, float solid_volume, Vec3 scale);

  Tiling tiling;
  std::vector<CornerRows<4>> corners;
  std::vector<TetRows> tets;
  // For a modulus and a density of 1, the squared frequency of a tetrahedron.
  float quickness = 0;
};

// The fields mean what those of the scene's `soft_body` do.
class SoftBody final : public Deformable {
 public:
  SoftBody(const Surface& surface, float volume, float spacing);

  std::unique_ptr<Law> MakeLaw(const Workpiece& work) const override;
  void Begin(NodeState& state) const override;
  void Turn(Quat turn, NodeState& state) const override;
  float Clearance(const NodeState& state) const override;
  float LayerRadius(const NodeState& state) const override;

  const Mesh* MeshDrawn() const override { return &shown_.mesh(); }
  void AddPieces(int64_t step, Pieces& pieces) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

  // For each vertex of the surface, the point that carries most of it.
  std::vector<uint32_t> NearestPoints() const;

  Slot<float> youngs_modulus, poissons_ratio;

 private:
  std::unique_ptr<const Structure> MakeStructure(
      const NodeState& state) const override;

  const Lattice lattice_;
  const ShadedMesh shown_;
  const float volume_;
};

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_VOLUME_SOFT_BODY_H_
