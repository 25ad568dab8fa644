// Clouds that are a function of place and time, sampled when somebody looks.

#ifndef KINEMA_CORE_FLUID_CLOUD_CLOUD_H_
#define KINEMA_CORE_FLUID_CLOUD_CLOUD_H_

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "core/geometry/grid_layout.h"
#include "core/world/system.h"

namespace kinema::fluid {

enum class CloudStyle : uint8_t { kKernels, kEllipsoids };

struct Puff {
  Vec3 center, radius;
};

// Heaps of puffs with flat bases, within a box that is centred on the origin.
std::vector<Puff> HeapPuffs(Vec3 size, uint32_t count, Random random);
inline constexpr uint32_t kPuffsInHeap = 9;

// A piece of State.
struct CloudState {
  static constexpr std::string_view kName = "cloud";

  void Fields(FieldVisitor& visit) {
    visit("drifted", drifted);
    visit("renewals", renewals);
  }

  // Within half of the box either way.
  Vec3 drifted;
  double renewals = 0;
};

// The fields mean what those of the scene's `cloud` do.
struct Cloud final : Component {
  Vec3 size() const { return GridLayout::ToVec3(cells) * spacing; }

  void AddPieces(int64_t step, Pieces& pieces) const override;
  bool Animates() const override { return false; }
  std::string_view KeeperOfSize() const override { return "cloud"; }
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

  CloudStyle style = CloudStyle::kKernels;
  std::vector<Puff> puffs;
  Cell cells = {};
  float spacing = 0;
  Slot<float> turbulence, billow_size, frequency, opacity;
  Slot<Vec3> drift;
};

std::unique_ptr<System> MakeCloudSystem(const Model& model);

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_CLOUD_CLOUD_H_
