// A pile of boxes and spheres that falls into a bin, as scene text.

#ifndef KINEMA_TESTS_BENCHMARKS_PILE_H_
#define KINEMA_TESTS_BENCHMARKS_PILE_H_

#include <string>
#include <string_view>

#include "core/base/math.h"

namespace kinema::test {

inline constexpr int kPileSide = 25;
inline constexpr int kPileLayers = 16;
inline constexpr int kPileSteps = 300;

std::string FixedBox(std::string_view name, Vec3 center, Vec3 size);

// From the middle of the bin to a wall.
float BinReach(int side);

std::string PileOfCopies(int side);
std::string PileOfNodes(int side);

}  // namespace kinema::test

#endif  // KINEMA_TESTS_BENCHMARKS_PILE_H_
