// The part of a node whose mesh is made or deformed. Nothing is computed until
// somebody looks, unless it is a collider.

#ifndef KINEMA_CORE_DEFORM_RESHAPER_H_
#define KINEMA_CORE_DEFORM_RESHAPER_H_

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/deform/deformed.h"
#include "core/deform/shading.h"
#include "core/deform/sources.h"
#include "core/geometry/surface.h"

namespace kinema::deform {

struct Reshaping {
  struct Look {
    std::optional<Material> material;
    // Stands in for the colour of the node's material.
    Slot<Color> color;
  };

  std::shared_ptr<const Source> source;
  Stack stack;
  // As the stack leaves it.
  Rest rest;
  // One for each of the rest's looks.
  std::vector<Look> looks;
  std::vector<int> carriers;
  // The indices of those that it reads.
  std::vector<int> properties;
  // Of curves.
  Slot<float> radius;
  bool reads_time = false;
  // Whether it deforms what an earlier component draws.
  bool takes_drawable = false;
  // Whether only an edit can change it.
  bool is_still = false;
  // Whether other things need its surface.
  bool is_solid = false;
};

class Reshaper final : public Deformed {
 public:
  explicit Reshaper(Reshaping plan);

  // With normals, as a shape that will not change again.
  std::shared_ptr<const Surface> Frozen(const Inputs& inputs) const;

  bool Animates() const override { return !plan_.is_still; }
  void AddPieces(int64_t step, Pieces& pieces) const override;
  void Follow(const Posing& posing, NodeState& state) const override;
  const Surface* ReshapedSurface(const NodeState& state) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

 private:
  // The triangles of one look.
  struct Part {
    std::shared_ptr<const Mesh> mesh;
    // For each of its vertices one of the whole's, or empty if it is the whole.
    std::vector<uint32_t> vertices;
    uint32_t look = 0;
  };
  struct Result;

  std::vector<float> KeyOf(const Node& node, const Inputs& inputs) const;
  std::shared_ptr<const Result> Compute(const Inputs& inputs) const;
  std::shared_ptr<const Result> Recall(const Node& node,
                                       const Inputs& inputs) const;
  Material MaterialOf(const NodeView& view, uint32_t look) const;

  Reshaping plan_;
  Shading shading_;
  std::vector<Part> parts_;
  // The last result, which changes no answer.
  mutable std::mutex mutex_;
  mutable std::vector<float> last_key_;
  mutable std::shared_ptr<const Result> last_;
};

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_RESHAPER_H_
