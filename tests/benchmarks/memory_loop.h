#ifndef KINEMA_TESTS_BENCHMARKS_MEMORY_LOOP_H_
#define KINEMA_TESTS_BENCHMARKS_MEMORY_LOOP_H_

#include <array>
#include <cstddef>

#include "core/base/lanes.h"

namespace kinema::test {

// Three of position and three of velocity.
inline constexpr size_t kParticleColumns = 6;

// Reads and writes each float from `begin` to `end`, which are multiples of
// kMaxLanes, with the widest vectors that the processor has.
void NegateColumns(std::array<LaneArray<float>, kParticleColumns>& columns,
                   size_t begin, size_t end);

}  // namespace kinema::test

#endif  // KINEMA_TESTS_BENCHMARKS_MEMORY_LOOP_H_
