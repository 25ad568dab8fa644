// An ordered list of deformers, which moves points in their node's space.

#ifndef KINEMA_CORE_DEFORM_STACK_H_
#define KINEMA_CORE_DEFORM_STACK_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/base/parallel.h"
#include "core/base/smooth_step.h"
#include "core/geometry/mesh.h"
#include "core/world/frame.h"
#include "core/world/state.h"

namespace kinema::deform {

using Points = std::vector<Vec3>;

// All that a shape's present form depends on.
struct Inputs {
  template <typename T>
  T operator[](Slot<T> slot) const {
    return values.Get(slot);
  }

  const PropertyValues& values;
  // From the space of each of the node's references to the node's.
  std::span<const Affine> places;
  double time = 0;
  // Null before the node has joined a world.
  const NodeState* state = nullptr;
  // What another family draws of the node, if that is what is deformed.
  const Drawable* drawn = nullptr;
};

// The mesh that reaches a deformer before anything has moved it.
struct Rest {
  Mesh mesh;
  // For each triangle the index of its material, or empty if there is one.
  std::vector<uint32_t> looks;
};

// Claims memory for so many things of so many bytes, which it names.
using Claim = std::function<absl::Status(double, uint64_t, std::string_view)>;

// Immutable once bound.
class Deformer {
 public:
  virtual ~Deformer() = default;
  // One that changes the number of points has changed the Rest to match.
  virtual void Apply(const Inputs& inputs, Points& points) const = 0;
  // One for each point, if it knows better than its triangles would say.
  virtual Points Normals(const Inputs& /*inputs*/) const { return {}; }
};

using DeformerOr = absl::StatusOr<std::shared_ptr<const Deformer>>;

// Where a deformer stands in its node. It is at the origin if it has no slots.
struct Placement {
  Affine At(const Inputs& inputs) const;

  Slot<Vec3> position;
  Slot<Quat> rotation;
  // Among the node's references, what carries it.
  std::optional<int> carrier;
};

struct Stage {
  std::shared_ptr<const Deformer> deformer;
  Placement placement;
  // None for one that changes the number of points.
  Slot<float> strength;
};

struct Stack {
  void Apply(const Inputs& inputs, Points& points) const;

  std::vector<Stage> stages;
};

// Calls `work(index)` for each index, on the pool's threads.
template <typename Work>
void ForEachIndex(size_t count, size_t chunk, const Work& work) {
  ParallelFor(count, chunk, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) work(i);
  });
}

inline constexpr size_t kPointsInChunk = 2048;

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_STACK_H_
