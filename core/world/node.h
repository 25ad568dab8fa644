// One compiled node. It depends on no other node, and names those that it
// refers to, so that a structural edit leaves it as it is.

#ifndef KINEMA_CORE_WORLD_NODE_H_
#define KINEMA_CORE_WORLD_NODE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "core/base/names.h"
#include "core/base/transform.h"
#include "core/geometry/material.h"
#include "core/geometry/shape.h"
#include "core/geometry/surface.h"
#include "core/world/properties.h"
#include "core/world/state.h"

namespace kinema {

class Component;
class Keys;
class Path;

// A shape whose dimensions are properties. It has only the slots of its kind.
struct NodeShape {
  ShapeKind kind = ShapeKind::kSphere;
  Slot<Vec3> size;
  Slot<float> radius, length;
  std::shared_ptr<const Surface> surface;
  // Of a curve: the exact form of what `surface` traces.
  std::shared_ptr<const Path> path;
  // False for a shape that only says where something else starts.
  bool drawn = true;
  // Null, or the node's component that changes its surface from step to step.
  const Component* reshaper = nullptr;

  // As the scene gives it.
  Shape At(const PropertyValues& values) const;
  // As it stands. The State owns a surface that changes.
  Shape In(const NodeState& state) const;
};

struct NodeMaterial {
  Material fixed;
  Slot<Color> color, emissive;
  Slot<float> metallic, roughness;
  bool given = false;

  Material At(const PropertyValues& values) const;

  // Whether the scene, a track or an edit has said anything about it.
  bool IsChosen(const PropertyValues& values) const;
};

struct NodeCopies {
  int count = 0;
  // Along the node's axes, but not scaled with it.
  Slot<Vec3> position;
  Slot<Quat> rotation;
};

struct Track {
  PropertyPart target;
  // Keys, or the text of a formula that is known to parse.
  std::variant<std::shared_ptr<const Keys>, std::string> source;
  // Among the node's references: the property that stands in for time.
  std::optional<int> driver;
};

// Something that a node names. Linking finds it, and orders the step by it.
struct Reference {
  enum class Use : uint8_t {
    // A node, joint or copy whose pose is read to place this node.
    kPlacing,
    // One whose pose is read to pose this node's joints.
    kPosing,
    // One whose pose is not read.
    kNaming,
    // One number of a property.
    kNumber,
  };

  Use use = Use::kNaming;
  // The field of the node that holds the address, for errors.
  std::string field;
  std::string address;
};

// A solid that is fixed to a joint.
struct JointSolid {
  int joint = 0;
  // From the shape's space to the joint's.
  Affine placement;
  Shape shape;
  // Keeps `shape.surface` alive.
  std::shared_ptr<const Surface> surface;
};

// Makes the node's shape, and any solids on its joints, collide.
struct NodeCollider {
  Slot<float> friction, restitution;
  bool hollow = false;
  std::vector<JointSolid> joint_solids;

  // Friction counts where it is the greater.
  Slot<float> static_friction;
  Slot<float> rolling_resistance;
  // Only if it has a penalty spring.
  Slot<float> stiffness, damping;
  bool sensor = false;
  std::string layer = "default";
  std::vector<std::string> ignores;
};

// Says that the node has rigid bodies, which a component keeps in its State.
struct NodeBodies {
  // Whether the node is one, each copy is, or some of its joints are.
  Owner owner = Owner::kNode;
  // For joints: the joint of each body, and for each joint the body that
  // carries it, or -1.
  std::vector<int> joint_of_body, body_of_joint;
};

enum class FieldKind : uint8_t {
  kGravity,
  kWind,
  kDrag,
  kAttractor,
  kVortex,
  kTurbulence,
  // The wind within a component's Flow.
  kFlow
};

// A force field. It has only the slots of its kind.
struct NodeField {
  FieldKind kind = FieldKind::kGravity;
  // Gravity's acceleration, the wind's velocity or a vortex's axis.
  Slot<Vec3> vector;
  // Drag's rate counts as its strength, and the size of turbulence as its
  // radius.
  Slot<float> strength, radius, pull, frequency, fade;
  // The power of distance that an attractor's pull is divided by.
  int falloff = 2;
  // Empty for every node.
  std::vector<std::string> affects;
};

struct Node {
  NodeId id = 0;
  std::string name;
  // The address of a node, joint or copy; empty for the world.
  std::string parent;

  PropertyTable properties;
  Slot<Vec3> position, scale;
  Slot<Quat> rotation;
  Slot<float> visible;
  std::vector<Track> tracks;

  std::optional<NodeShape> shape;
  std::optional<NodeMaterial> material;
  std::optional<NodeCopies> copies;
  std::optional<NodeCollider> collider;
  std::optional<NodeField> field;
  std::optional<NodeBodies> bodies;
  // The most agents that a component moves. They are addressed as copies are.
  int agent_count = 0;

  // The names of NodeState::joints, which a component keeps posed. May be null.
  std::shared_ptr<const NameList> joints;
  // Whether the joints wait for System::PoseJoints, since they depend on where
  // things are.
  bool poses_joints_when_placed = false;
  std::vector<std::shared_ptr<const Component>> components;
  std::vector<Reference> references;

  // Returns the index by which the Model gives what it found.
  int Refer(Reference::Use use, std::string path, std::string address) {
    references.push_back({use, std::move(path), std::move(address)});
    return static_cast<int>(references.size()) - 1;
  }

  int joint_count() const { return joints ? joints->size() : 0; }
  // A node without copies counts as its own single copy.
  int copy_count() const { return copies ? copies->count : 1; }

  template <typename T>
  const T* Find() const {
    for (const auto& component : components) {
      if (const auto* found = dynamic_cast<const T*>(component.get()))
        return found;
    }
    return nullptr;
  }

  int body_count() const;

  // From a copy's space to the world's.
  Affine CopyPose(const NodeState& state, int copy) const;
  // The same as its properties have it, even if it has become a body.
  Affine LatticePose(const NodeState& state, int copy) const;

  // The joint or copy that `joint` or `copy` names, or an error.
  absl::StatusOr<Member> FindJoint(std::string_view joint) const;
  absl::StatusOr<Member> FindCopy(uint64_t copy) const;

  bool IsTracked(PropertyPart part) const;
};

// Says which node an error is about, for a caller that knows where it came
// from.
absl::Status InNode(NodeId node, absl::Status status);
std::optional<NodeId> NodeOf(const absl::Status& status);

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_NODE_H_
