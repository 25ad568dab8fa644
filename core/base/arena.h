#ifndef KINEMA_CORE_BASE_ARENA_H_
#define KINEMA_CORE_BASE_ARENA_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace kinema {

// Memory for short-lived arrays. After a Reset it hands out the same memory
// again, so repeating the same work neither allocates nor faults pages in.
class Arena {
 public:
  // Uninitialised, aligned to a cache line, and valid until Reset. Not
  // thread-safe.
  template <typename T>
  std::span<T> Allocate(size_t count) {
    static_assert(std::is_trivially_copyable_v<T>);
    return {static_cast<T*>(AllocateBytes(count * sizeof(T))), count};
  }

  // Takes back every array, and frees the blocks unused since the last Reset.
  void Reset();

 private:
  struct Free {
    void operator()(std::byte* memory) const;
  };
  struct Block {
    std::unique_ptr<std::byte, Free> memory;
    size_t size = 0;
    size_t used = 0;
  };

  void* AllocateBytes(size_t bytes);

  std::vector<Block> blocks_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_BASE_ARENA_H_
