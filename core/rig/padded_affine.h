#ifndef KINEMA_CORE_RIG_PADDED_AFFINE_H_
#define KINEMA_CORE_RIG_PADDED_AFFINE_H_

#include <array>
#include <cstddef>

#include "core/base/lanes.h"
#include "core/base/transform.h"

namespace kinema {

// An Affine with each column padded to four floats, so that a column is one
// small vector and the whole is one cache line.
struct alignas(kVectorBytes) PaddedAffine {
  static constexpr size_t kColumnSize = 4;
  static constexpr size_t kSize = 4 * kColumnSize;

  const float* column(size_t index) const {
    return &numbers[index * kColumnSize];
  }
  float* column(size_t index) { return &numbers[index * kColumnSize]; }

  std::array<float, kSize> numbers;
};

constexpr PaddedAffine Padded(const Affine& a) {
  return {{a.x.x, a.x.y, a.x.z, 0, a.y.x, a.y.y, a.y.z, 0,  //
           a.z.x, a.z.y, a.z.z, 0, a.origin.x, a.origin.y, a.origin.z, 0}};
}

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_PADDED_AFFINE_H_
