// What deformed meshes and pictures share, and the system that serves both.

#ifndef KINEMA_CORE_DEFORM_DEFORMED_H_
#define KINEMA_CORE_DEFORM_DEFORMED_H_

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/deform/stack.h"
#include "core/world/system.h"

namespace kinema::deform {

// Keeps the poses of a node's references in its State, since a look sees no
// other node.
class Deformed : public Component {
 public:
  // The indices of the references whose poses are read.
  explicit Deformed(std::vector<int> carriers)
      : carriers_(std::move(carriers)) {}

  void AddPieces(int64_t step, Pieces& pieces) const override;
  // Once the node and all that it refers to are placed.
  virtual void Follow(const Posing& posing, NodeState& state) const;

 protected:
  Inputs InputsOf(const NodeView& view) const;
  // Of the references, in the node's space.
  static std::span<const Affine> PlacesOf(const NodeState& state);

 private:
  std::vector<int> carriers_;
};

std::unique_ptr<System> MakeSystem(const Model& model);

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_DEFORMED_H_
