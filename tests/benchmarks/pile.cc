#include "tests/benchmarks/pile.h"

#include "core/base/random.h"
#include "core/base/status.h"

namespace kinema::test {
namespace {

constexpr double kPilePitch = 0.6;
constexpr double kPileJitter = 0.04;

std::string Bin(int side) {
  const float wall = BinReach(side) + 0.5F;
  const float width = 2 * wall + 1;
  return "nodes:\n" + FixedBox("floor", {0, -0.5, 0}, {width, 1, width}) +
         FixedBox("left", {-wall, 6, 0}, {1, 12, width}) +
         FixedBox("back", {0, 6, -wall}, {width, 12, 1}) +
         FixedBox("right", {wall, 6, 0}, {1, 12, width}) +
         FixedBox("front", {0, 6, wall}, {width, 12, 1});
}

// The node at one place of the pile's lattice.
std::string PileNode(int side, int x, int y, int z, Vec2 shift,
                     std::string_view more) {
  const double middle = (side - 1) / 2.0;
  return fmt::format(
      "- {{name: b{}_{}_{}, position: [{:.5f}, {:.5f}, {:.5f}], shape: {{{}}}, "
      "rigid: {{can_sleep: false}}{}}}\n",
      x, y, z, (x - middle) * kPilePitch + shift.x, 0.5 + y * kPilePitch,
      (z - middle) * kPilePitch + shift.y,
      (x + y + z) % 2 == 0 ? "box: {size: 0.5}" : "sphere: {radius: 0.25}",
      more);
}

}  // namespace

std::string FixedBox(std::string_view name, Vec3 center, Vec3 size) {
  return fmt::format(
      "- {{name: {}, position: [{}, {}, {}], collider: {{}}, "
      "shape: {{box: {{size: [{}, {}, {}]}}}}}}\n",
      name, center.x, center.y, center.z, size.x, size.y, size.z);
}

float BinReach(int side) { return (side - 1) * kPilePitch / 2 + 0.4; }

// Eight lattices of twice the pitch interleave to make the shapes alternate.
std::string PileOfCopies(int side) {
  std::string scene = Bin(side);
  for (int corner = 0; corner < 8; ++corner) {
    const int x = corner & 1, y = (corner >> 1) & 1, z = corner >> 2;
    scene += PileNode(
        side, x, y, z, {},
        fmt::format(", copies: {{count: [{0}, {1}, {2}], spacing: {3}, "
                    "jitter: [{4}, 0, {4}]}}",
                    (side + 1 - x) / 2, kPileLayers / 2, (side + 1 - z) / 2,
                    2 * kPilePitch, kPileJitter));
  }
  return scene;
}

std::string PileOfNodes(int side) {
  std::string scene = Bin(side);
  Random random(0, 0, 0, 0);
  const auto jitter = [&] {
    return static_cast<float>(kPileJitter * random.Signed());
  };
  for (int y = 0; y < kPileLayers; ++y) {
    for (int x = 0; x < side; ++x) {
      for (int z = 0; z < side; ++z)
        scene += PileNode(side, x, y, z, {jitter(), jitter()}, "");
    }
  }
  return scene;
}

}  // namespace kinema::test
