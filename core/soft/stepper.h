// Takes any set of the things that bend through one step.

#ifndef KINEMA_CORE_SOFT_STEPPER_H_
#define KINEMA_CORE_SOFT_STEPPER_H_

#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "core/geometry/bounding_tree.h"
#include "core/soft/batch.h"

namespace kinema::soft {

// It sorts them into batches that cannot affect each other, so that each takes
// only the substeps that it needs, and they run side by side.
class Stepper {
 public:
  explicit Stepper(const Model& model);

  absl::Status Step(std::span<const int> nodes, const Scenery& scenery,
                    State& state);

 private:
  // Returns how many batches there are.
  size_t Group(const Scenery& scenery, const State& state);

  const Model& model_;
  SolverSettings settings_;
  // By node.
  std::vector<std::unique_ptr<Member>> members_;
  std::vector<Member*> stepping_;
  std::deque<Batch> batches_;

  std::vector<Bounds> reaches_;
  BoundingTree tree_;
  SupportIndex supports_;
};

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_STEPPER_H_
