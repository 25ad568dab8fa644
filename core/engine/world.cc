#include "core/engine/world.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/animation/camera.h"
#include "core/base/snapshot.h"
#include "core/base/status.h"
#include "core/engine/families.h"
#include "core/engine/soundness.h"
#include "core/world/colliders.h"
#include "core/world/force_fields.h"
#include "core/world/look.h"
#include "core/world/node_tree.h"
#include "core/world/system.h"
#include "core/world/tracks.h"

namespace kinema {
namespace {

NodeState StartNode(const std::shared_ptr<const Node>& node, int64_t step) {
  NodeState state = {.id = node->id,
                     .properties = PropertyValues({node, &node->properties}),
                     .joints = std::vector<Affine>(node->joint_count())};
  state.edited = 1;
  if (node->id == 0) state.pieces.Add(EventLog());
  for (const auto& component : node->components)
    component->AddPieces(step, state.pieces);
  return state;
}

// A body may have been standing on a collider that rode on it.
void WakeCarriersOfRemoved(const Model& before, const Model& model,
                           State& state) {
  for (int i = kRoot + 1; i < before.node_count(); ++i) {
    const Node& node = before.node(i);
    if (!node.collider || node.bodies || model.IndexOf(node.id)) continue;
    const std::optional<BodyAddress> carrier =
        BodyCarrying(before, before.parent(i));
    if (!carrier) continue;
    if (const auto index = model.IndexOf(before.node(carrier->node).id))
      state.nodes[*index].bodies[carrier->body].Wake();
  }
}

absl::Status DescribeFault(const Model& model, int64_t step,
                           const absl::Status& fault) {
  const auto node =
      std::ranges::find(model.nodes(), NodeOf(fault).value_or(0), &Node::id);
  const bool named = node != model.nodes().end() && !(*node)->name.empty();
  const std::string field = FieldOf(fault);
  return absl::AbortedError(fmt::format(
      "{} failed at step {}: {}{}{}",
      named ? "node " + Quoted((*node)->name) : "the scene", step, field,
      field.empty() ? "" : " ", std::string(fault.message())));
}

}  // namespace

class World::Scratch {
 public:
  explicit Scratch(const Model& model)
      : tracks(model),
        colliders(model),
        fields(model),
        systems(MakeSystems(model)),
        needs_colliders(std::ranges::any_of(systems, &System::NeedsColliders)),
        has_agents(std::ranges::any_of(model.nodes(), [](const auto& node) {
          return node->agent_count > 0;
        })) {}

  TrackPlayer tracks;
  Colliders colliders;
  ForceFields fields;
  std::vector<std::unique_ptr<System>> systems;
  bool needs_colliders, has_agents;
  std::vector<Affine> start_poses;
};

World::World(std::shared_ptr<const Model> model) : model_(std::move(model)) {}
World::World(const World& other) : model_(other.model_), state_(other.state_) {}
World& World::operator=(const World& other) { return *this = World(other); }
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

absl::StatusOr<World> World::Create(std::shared_ptr<const Model> model) {
  World world(nullptr);
  KINEMA_RETURN_IF_ERROR(world.Apply({.model = std::move(model)}));
  return world;
}

absl::StatusOr<World> World::Restore(std::shared_ptr<const Model> model,
                                     std::string_view snapshot) {
  World world(std::move(model));
  world.AdoptNodes();
  KINEMA_RETURN_IF_ERROR(RestoreFields(
      snapshot, [&](FieldVisitor& visit) { world.state_.Fields(visit); }));
  KINEMA_RETURN_IF_ERROR(CheckSoundness(world.model(), world.state_));
  return world;
}

World::Scratch& World::scratch() {
  if (!scratch_) scratch_ = std::make_unique<Scratch>(*model_);
  return *scratch_;
}

void World::DiscardScratch() { scratch_.reset(); }

std::vector<int> World::AdoptNodes() {
  std::map<NodeId, NodeState> kept;
  for (NodeState& node : state_.nodes) kept.emplace(node.id, std::move(node));
  state_.nodes.clear();
  std::vector<int> added;
  for (const std::shared_ptr<const Node>& node : model_->nodes()) {
    if (const auto found = kept.find(node->id); found != kept.end()) {
      state_.nodes.push_back(std::move(found->second));
    } else {
      added.push_back(static_cast<int>(state_.nodes.size()));
      state_.nodes.push_back(StartNode(node, state_.step));
    }
  }
  return added;
}

absl::Status World::Apply(const WorldEdit& edit) {
  World next = *this;
  std::vector<int> added;
  if (edit.model) {
    next.model_ = edit.model;
    added = next.AdoptNodes();
    if (model_) WakeCarriersOfRemoved(*model_, next.model(), next.state_);
  } else {
    next.scratch_ = std::move(scratch_);
  }
  for (const auto& [target, value] : edit.writes) {
    WriteProperty(next.model(), target, value, next.state_);
  }
  KINEMA_RETURN_IF_ERROR(next.Pose(next.model().schedule().waves));
  if (model_) next.NoteMovedNodes(*this);
  for (const BodyPush& push : edit.pushes) {
    KINEMA_RETURN_IF_ERROR(InNode(next.model().node(push.target.node).id,
                                  ApplyPush(next.model(), push, next.state_)));
  }
  for (const int index : added) {
    NodeState& state = next.state_.nodes[index];
    const NodeView view = {next.model(), next.model().node(index), state,
                           next.step()};
    for (const auto& component : view.node.components)
      component->Populate(view, state.pieces);
  }
  KINEMA_RETURN_IF_ERROR(next.Start(added));
  for (const Grab& grab : edit.grabs) {
    KINEMA_RETURN_IF_ERROR(InNode(next.model().node(grab.target.node).id,
                                  ApplyGrab(next.model(), grab, next.state_)));
  }
  // Nothing else asks what was edited, so an edit that is taken back can then
  // leave no trace.
  if (!HasBodiesOrSensors(next.model())) {
    for (NodeState& node : next.state_.nodes) node.edited = 0;
  }
  *this = std::move(next);
  return absl::OkStatus();
}

absl::Status World::Start(std::span<const int> added) {
  if (std::ranges::none_of(added, [&](int node) {
        return std::ranges::any_of(model_->node(node).components,
                                   &Component::NeedsStart);
      })) {
    return absl::OkStatus();
  }
  Scratch& work = scratch();
  work.colliders.GatherStart(state_);
  work.colliders.GatherEnd(state_);
  work.fields.GatherStart(state_);
  work.fields.GatherEnd(state_);
  const Interval still = {0, {}, work.colliders, work.fields};
  for (const auto& system : work.systems) {
    KINEMA_RETURN_IF_ERROR(system->Start(added, still, state_));
  }
  return work.has_agents ? Place(model_->schedule().late_waves)
                         : absl::OkStatus();
}

void World::NoteMovedNodes(const World& before) {
  for (NodeState& node : state_.nodes) {
    const std::optional<int> index = before.model().IndexOf(node.id);
    if (!index) continue;
    const NodeState& old = before.state_.nodes[*index];
    if (node.world != old.world || node.joints != old.joints) node.edited = 1;
  }
}

absl::Status World::Pose(std::span<const Wave> waves) {
  for (NodeState& node : state_.nodes) node.jumped = {};
  KINEMA_RETURN_IF_ERROR(scratch().tracks.Play(state_));
  for (const auto& system : scratch().systems)
    KINEMA_RETURN_IF_ERROR(system->Animate(state_));
  return Place(waves);
}

absl::Status World::Place(std::span<const Wave> waves) {
  for (const Wave& wave : waves) {
    KINEMA_RETURN_IF_ERROR(PlaceNodes(*model_, wave.placed, state_));
    if (wave.posed.empty()) continue;
    for (const auto& system : scratch().systems)
      KINEMA_RETURN_IF_ERROR(system->PoseJoints(wave.posed, state_));
  }
  return absl::OkStatus();
}

absl::Status World::Advance() {
  Scratch& work = scratch();
  PullHeldBodies(*model_, state_);
  work.start_poses.resize(state_.nodes.size());
  std::ranges::transform(state_.nodes, work.start_poses.begin(),
                         &NodeState::world);
  if (work.needs_colliders) work.colliders.GatherStart(state_);
  work.fields.GatherStart(state_);
  for (const auto& system : work.systems) system->GatherStart(state_);

  ++state_.step;
  KINEMA_RETURN_IF_ERROR(Pose(model_->schedule().lively_waves));
  work.fields.GatherEnd(state_);
  for (const auto& system : work.systems) {
    KINEMA_RETURN_IF_ERROR(system->MoveBodies(work.fields, state_));
  }
  KINEMA_RETURN_IF_ERROR(Place(model_->schedule().late_waves));

  for (size_t i = 0; i < state_.nodes.size(); ++i) {
    NodeState& node = state_.nodes[i];
    if (node.jumped.node != 0) work.start_poses[i] = node.world;
    node.edited = 0;
  }
  if (work.needs_colliders) work.colliders.GatherEnd(state_);
  const Interval interval = {static_cast<float>(1 / model_->settings().rate),
                             work.start_poses, work.colliders, work.fields};
  for (const auto& system : work.systems) {
    KINEMA_RETURN_IF_ERROR(system->Simulate(interval, state_));
  }
  for (NodeState& node : state_.nodes) AgeGrips(node);
  const auto was_shifted = [&](const ColliderBody& body) {
    const auto [node, index] = body.address;
    return state_.nodes[node].bodies[index].pose != body.end;
  };
  return work.has_agents ||
                 (work.needs_colliders &&
                  std::ranges::any_of(work.colliders.bodies(), was_shifted))
             ? Place(model_->schedule().late_waves)
             : absl::OkStatus();
}

absl::Status World::Step() {
  const absl::Status status = Advance();
  return status.ok() ? status : DescribeFault(*model_, state_.step, status);
}

NodeFrame World::Look(int node, const LookOptions& options,
                      Arena& arena) const {
  return LookAtNode(*model_, state_, node, options, arena);
}

std::vector<Signal> World::Signals() const {
  const Vec3 gravity =
      state_.nodes[kRoot].properties.Get(model_->settings().gravity);
  BodyTotals totals;
  for (const NodeState& node : state_.nodes) totals.Add(node, gravity);
  std::vector<Signal> signals;
  totals.AddSignals(signals);
  return signals;
}

const EventLog& World::events() const {
  return state_.nodes[kRoot].pieces.Get<EventLog>();
}

NodeId World::ActiveCamera() const {
  return model_->node(FindActiveCamera(*model_, state_)).id;
}

void World::ListFields(FieldVisitor& visit) const {
  // One list serves readers and writers alike; these visitors only read.
  const_cast<State&>(state_).Fields(visit);
}

uint64_t World::Hash() const {
  return HashFields([&](FieldVisitor& visit) { ListFields(visit); });
}

size_t World::StateBytes() const {
  return MeasureFields([&](FieldVisitor& visit) { ListFields(visit); });
}

std::string World::Save() const {
  return SaveFields([&](FieldVisitor& visit) { ListFields(visit); });
}

}  // namespace kinema
