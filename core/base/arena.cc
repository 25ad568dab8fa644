#include "core/base/arena.h"

#include <algorithm>
#include <new>

namespace kinema {
namespace {

constexpr size_t kCacheLine = 64;
constexpr size_t kSmallestBlock = 4096;

}  // namespace

void Arena::Free::operator()(std::byte* memory) const {
  ::operator delete(memory, std::align_val_t{kCacheLine});
}

void Arena::Reset() {
  std::erase_if(blocks_, [](const Block& block) { return block.used == 0; });
  for (Block& block : blocks_) block.used = 0;
}

void* Arena::AllocateBytes(size_t bytes) {
  if (bytes == 0) return nullptr;
  bytes = (bytes + kCacheLine - 1) / kCacheLine * kCacheLine;
  size_t total = 0;
  for (Block& block : blocks_) {
    if (block.size - block.used >= bytes) {
      block.used += bytes;
      return block.memory.get() + (block.used - bytes);
    }
    total += block.size;
  }
  // The spare eighth lets an array that grows a little keep its block.
  const size_t size = std::max({kSmallestBlock, bytes + bytes / 8, total / 2});
  auto* memory = static_cast<std::byte*>(
      ::operator new(size, std::align_val_t{kCacheLine}));
  blocks_.push_back({std::unique_ptr<std::byte, Free>(memory), size, bytes});
  return memory;
}

}  // namespace kinema
