#ifndef KINEMA_CORE_FLUID_GRID_STENCIL_KERNELS_H_
#define KINEMA_CORE_FLUID_GRID_STENCIL_KERNELS_H_

#include <cstddef>
#include <cstdint>

#include "core/fluid/grid/field.h"

namespace kinema::fluid {

// (A x)[i] = anchors[i] x[i] + the sum over i's faces of link (x[i] -
// x[other]). Ghosts, and faces that lead to them, hold 0.
struct PoissonMatrix {
  GridLayout layout;
  FaceField links;
  Field anchors;
};

enum class StencilPass : uint8_t {
  // A x.
  kProduct,
  // b - A x.
  kResidual,
  // A weighted Jacobi step from x, and one from 0. Cells without a row get 0.
  kRelax,
  kFirstRelax,
};

struct StencilJob {
  StencilPass pass = StencilPass::kProduct;
  const float *x = nullptr, *b = nullptr;
  float* out = nullptr;
  float weight = 0;
};

// Over whole vectors.
void RunStencil(const PoissonMatrix& matrix, const StencilJob& job,
                size_t begin, size_t end);

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_GRID_STENCIL_KERNELS_H_
