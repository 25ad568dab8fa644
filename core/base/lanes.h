// Storage for arrays that SIMD loops run over.

#ifndef KINEMA_CORE_BASE_LANES_H_
#define KINEMA_CORE_BASE_LANES_H_

#include <cstddef>
#include <new>
#include <vector>

namespace kinema {

// Floats in the widest vector that kernels use.
inline constexpr size_t kMaxLanes = 16;
inline constexpr size_t kVectorBytes = kMaxLanes * sizeof(float);

constexpr size_t RoundUpToLanes(size_t count) {
  return (count + kMaxLanes - 1) / kMaxLanes * kMaxLanes;
}

template <typename T>
struct LaneAllocator {
  using value_type = T;

  LaneAllocator() = default;
  template <typename U>
  explicit LaneAllocator(const LaneAllocator<U>& /*other*/) {}

  // NOLINTBEGIN(readability-identifier-naming): the standard names these.
  T* allocate(size_t count) {
    return static_cast<T*>(
        ::operator new(count * sizeof(T), std::align_val_t{kVectorBytes}));
  }
  void deallocate(T* memory, size_t /*count*/) {
    ::operator delete(memory, std::align_val_t{kVectorBytes});
  }
  // NOLINTEND(readability-identifier-naming)

  friend bool operator==(const LaneAllocator&, const LaneAllocator&) = default;
};

// An array that starts on a vector's boundary.
template <typename T>
using LaneArray = std::vector<T, LaneAllocator<T>>;

}  // namespace kinema

#endif  // KINEMA_CORE_BASE_LANES_H_
