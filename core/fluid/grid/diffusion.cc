#include "core/fluid/grid/diffusion.h"

namespace kinema::fluid {

std::vector<FaceRole>& Diffusion::Begin(const GridLayout& layout) {
  layout_ = layout;
  roles_.assign(layout.size(), FaceRole::kAbsent);
  return roles_;
}

void Diffusion::Apply(int axis, float ratio, Crew& crew, Field& velocities) {
  PoissonMatrix& matrix = solver_.Reset(layout_);
  Field& pulls = solver_.right_side();
  const Rows cells(layout_, kCenters);
  cells.ForEach(crew, [&](ptrdiff_t i, Cell) {
    if (roles_[i] != FaceRole::kFree) return;
    matrix.anchors[i] = 1 / ratio;
    for (int across = 0; across < 3; ++across) {
      const ptrdiff_t stride = layout_.stride(across);
      if (stride == 0) continue;
      if (roles_[i - stride] == FaceRole::kFree) matrix.links[across][i] = 1;
      for (const ptrdiff_t other : {i - stride, i + stride}) {
        if (roles_[other] == FaceRole::kAbsent) continue;
        const bool fixed = roles_[other] == FaceRole::kFixed;
        // A wall that the flow runs along is only half a cell away.
        const float weight = fixed && across != axis ? 2 : 1;
        if (fixed) matrix.anchors[i] += weight;
        pulls[i] += weight * (velocities[other] - velocities[i]);
      }
    }
  });
  solver_.Prepare(true, crew);
  solver_.Solve({.absolute = 1e-9F, .relative = 1e-3F}, crew, change_);
  cells.ForEach(crew, [&](ptrdiff_t i, Cell) { velocities[i] += change_[i]; });
}

}  // namespace kinema::fluid
