#include "core/soft/cloth/cloth.h"

#include <algorithm>

#include "core/soft/cloth/cloth_law.h"
#include "core/soft/cloth/weave.h"

namespace kinema::soft {

std::unique_ptr<Law> Cloth::MakeLaw(const Workpiece& work) const {
  return MakeClothLaw(*this, work);
}

std::unique_ptr<const Structure> Cloth::MakeStructure(
    const NodeState& state) const {
  return std::make_unique<const Weave>(
      *this, state.pieces.Get<PointState>().scale, state.pieces.Get<Tears>());
}

float Cloth::LayerRadius(const NodeState& state) const {
  // Any thicker, and each point would be about to touch its own neighbours.
  constexpr float kMostShareOfEdge = 0.125F;
  return std::min(Clearance(state),
                  kMostShareOfEdge * StructureOf(state).mean_edge);
}

void Cloth::AddPieces(int64_t step, Pieces& pieces) const {
  Deformable::AddPieces(step, pieces);
  pieces.Add(Tears());
}

bool Cloth::IsSound(const NodeView& view) const {
  const auto& [corners, parents] = view.state.pieces.Get<Tears>();
  if (corners.size() != (parents.empty() ? 0 : 3 * pattern.face_count())) {
    return false;
  }
  const size_t whole = points.size();
  for (size_t i = 0; i < corners.size(); ++i) {
    const uint32_t point = corners[i];
    if (point >= whole + parents.size() ||
        (point < whole ? point : parents[point - whole]) !=
            pattern.Face(i / 3)[i % 3]) {
      return false;
    }
  }
  return std::ranges::all_of(parents,
                             [&](uint32_t point) { return point < whole; }) &&
         Deformable::IsSound(view);
}

void Cloth::Look(const NodeView& view, const LookOptions& /*options*/,
                 Arena& arena, NodeFrame& frame) const {
  const auto& weave = static_cast<const Weave&>(StructureOf(view.state));
  const std::vector<Vec3>& positions =
      view.state.pieces.Get<PointState>().positions;
  const std::vector<uint32_t>& shown_points = weave.shown_points();
  const auto vertices = arena.Allocate<Vec3>(shown_points.size());
  std::ranges::transform(shown_points, vertices.begin(),
                         [&](uint32_t point) { return positions[point]; });
  frame.drawables.push_back({.kind = weave.shown().Draw(vertices, arena),
                             .material = MaterialOf(view)});

  AddSignals(view, frame);
  double total = 0, worst = 0;
  for (size_t face = 0; face < weave.faces.size(); ++face) {
    const float strain = weave.StrainOf(face, positions).strain;
    total += std::max(strain, 0.0F);
    worst = std::max<double>(worst, strain);
  }
  frame.signals.push_back({"mean_strain", total / weave.faces.size()});
  frame.signals.push_back({"worst_strain", worst});
  if (tear_strain) {
    frame.signals.push_back(
        {"tears", static_cast<double>(positions.size() - points.size())});
  }
}

}  // namespace kinema::soft
