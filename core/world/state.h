// State: all that affects a later step, as one copyable value.

#ifndef KINEMA_CORE_WORLD_STATE_H_
#define KINEMA_CORE_WORLD_STATE_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/fields.h"
#include "core/base/transform.h"
#include "core/world/body_state.h"
#include "core/world/properties.h"

namespace kinema {

// Never reused within a world. The scene's own node, the root, has id 0.
using NodeId = uint64_t;

// The families' pieces of State, at most one of each type. A piece is copyable,
// lists its `Fields`, and has a `static constexpr std::string_view kName` that
// it is saved under. Copies share a piece until one of them changes it.
class Pieces {
 public:
  template <typename T>
  void Add(T piece) {
    pieces_.push_back(
        {T::kName, std::make_shared<Holder<T>>(std::move(piece))});
  }

  // The piece must have been added.
  template <typename T>
  const T& Get() const {
    return static_cast<const Holder<T>&>(*pieces_[IndexOf(T::kName)].piece)
        .value;
  }
  template <typename T>
  T& Mutable() {
    return static_cast<Holder<T>&>(Unshared(IndexOf(T::kName))).value;
  }

  void Fields(FieldVisitor& visit);

 private:
  struct Piece {
    virtual ~Piece() = default;
    virtual std::shared_ptr<Piece> Clone() const = 0;
    virtual void Fields(FieldVisitor& visit) = 0;
  };
  template <typename T>
  struct Holder final : Piece {
    explicit Holder(T piece) : value(std::move(piece)) {}
    std::shared_ptr<Piece> Clone() const override {
      return std::make_shared<Holder>(value);
    }
    void Fields(FieldVisitor& visit) override { value.Fields(visit); }
    T value;
  };
  struct Named {
    std::string_view name;
    std::shared_ptr<Piece> piece;
  };

  size_t IndexOf(std::string_view name) const;
  Piece& Unshared(size_t index);

  std::vector<Named> pieces_;
};

// What came to its place by a jump in the last step, as at a step key or the
// seam of a loop. It was never on the way, so it pushed nothing and has no
// speed.
struct Jumps {
  using Scalar = uint8_t;
  uint8_t node = 0;
  // Any of its joints or copies.
  uint8_t members = 0;
};

// A hand's hold on one of a node's bodies or points.
struct Grip {
  using Scalar = float;
  static constexpr uint32_t kForGood = UINT32_MAX;

  // In the body's space, or from the point.
  Vec3 spot;
  // In world space.
  Vec3 goal;
  uint32_t element = 0;
  // 0 if the node was grabbed, or one more than the joint or copy that was.
  uint32_t member = 0;
  uint32_t steps_left = 0;
};

struct NodeState {
  NodeId id = 0;
  PropertyValues properties;
  // From the node's space to the world's.
  Affine world;
  // From each joint's space to the node's.
  std::vector<Affine> joints;
  Jumps jumped;
  // Whether an edit since the last step has added it, moved it, or changed what
  // it is made of.
  uint8_t edited = 0;
  // As Node::bodies describes them, with one form for each or one for all.
  std::vector<BodyState> bodies;
  std::vector<BodyForm> forms;
  std::vector<BodyLoad> loads;
  std::vector<Grip> grips;
  Pieces pieces;

  const BodyForm& form(int body) const {
    return forms[forms.size() == 1 ? 0 : body];
  }

  void Fields(FieldVisitor& visit);
};

struct State {
  int64_t step = 0;
  // In the order of the Model's nodes.
  std::vector<NodeState> nodes;

  void Fields(FieldVisitor& visit);
};

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_STATE_H_
