#include "server/scene/play_compiler.h"

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/animation/clip_player.h"
#include "core/animation/gait_player.h"
#include "core/animation/root_motion.h"
#include "core/animation/state_machine.h"
#include "core/base/names.h"
#include "core/base/status.h"
#include "server/scene/clip_choice.h"
#include "server/scene/property_reader.h"
#include "server/scene/transition_compiler.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

using SourcePointer = std::shared_ptr<const Source>;
using JointNames = google::protobuf::RepeatedPtrField<std::string>;

constexpr int kMostStates = 256;
constexpr int kMostGaits = 16;

enum class Role : uint8_t { kBottom, kLayer, kState };

absl::Status CheckCount(std::string_view field, int count, int most) {
  if (count <= most) return absl::OkStatus();
  return InField(field, Invalid("may be at most {}, not {}", most, count));
}

// An error for the first of `fields` that is given.
absl::Status Refuse(
    std::string_view why,
    std::initializer_list<std::pair<std::string_view, bool>> fields) {
  for (const auto& [field, given] : fields) {
    if (given) return InField(field, Invalid("{}", why));
  }
  return absl::OkStatus();
}

absl::Status CheckFields(const v1::Play& play, Role role) {
  if (role == Role::kLayer) {
    KINEMA_RETURN_IF_ERROR(Refuse("a layer cannot have layers of its own",
                                  {{"layers", !play.layers().empty()}}));
  }
  if (role != Role::kBottom) {
    KINEMA_RETURN_IF_ERROR(
        Refuse("belongs to the node's `play`, and then holds for all its clips",
               {{"root_motion", play.has_root_motion()}}));
  }
  if (role == Role::kState) {
    KINEMA_RETURN_IF_ERROR(
        Refuse("is not for a state, which plays one clip or blend from when it "
               "is entered",
               {{"layers", !play.layers().empty()},
                {"state_machine", play.has_state_machine()},
                {"at", play.at() != 0},
                {"until", play.has_until()},
                {"fade", play.fade() != 0}}));
  }
  if (!play.has_blend() && !play.has_state_machine()) return absl::OkStatus();
  const bool machine = play.has_state_machine();
  const bool implied = play.repeat() == v1::REPEAT_UNSPECIFIED ||
                       (!machine && play.repeat() == v1::REPEAT_LOOP);
  return Refuse(machine ? "cannot go with `state_machine`; give it to a state"
                        : "cannot go with `blend`, which loops its gaits at "
                          "`blend.speed`",
                {{"blend", machine && play.has_blend()},
                 {"clip", !play.clip().empty()},
                 {"file", !play.file().empty()},
                 {"repeat", !implied},
                 {"speed", play.has_speed()},
                 {"start", play.start() != 0},
                 {"end", play.has_end()},
                 {"offset", machine && play.offset() != 0}});
}

absl::StatusOr<Timing> ReadTiming(const v1::Play& play, double rate) {
  KINEMA_RETURN_IF_ERROR(InField("at", kNonNegative.Check(play.at())));
  KINEMA_RETURN_IF_ERROR(InField("fade", kNonNegative.Check(play.fade())));
  Timing timing = {.delay = play.at() * rate, .fade = play.fade() * rate};
  if (!play.has_until()) return timing;
  KINEMA_RETURN_IF_ERROR(InField("until", kNonNegative.Check(play.until())));
  if (play.until() <= play.at()) {
    return InField("until", Invalid("must be later than `at`"));
  }
  timing.length = (play.until() - play.at()) * rate;
  return timing;
}

absl::StatusOr<int> FindJoint(const Skeleton& skeleton,
                              const std::string& name) {
  if (const std::optional<int> joint = skeleton.names.Find(name)) return *joint;
  return Invalid("no joint is named {}{}", Quoted(name),
                 SuggestName(name, skeleton.names.all()));
}

// Each joint goes by the nearest one at or above it that is listed.
absl::StatusOr<PoseMask> ReadMask(const v1::Play& play,
                                  const Skeleton& skeleton) {
  if (play.mask().empty() && play.except().empty()) return PoseMask();
  std::vector<std::optional<bool>> listed(skeleton.size());
  for (const bool moved : {true, false}) {
    const JointNames& names = moved ? play.mask() : play.except();
    for (int i = 0; i < names.size(); ++i) {
      const std::string field = Indexed(moved ? "mask" : "except", i);
      KINEMA_ASSIGN_OR_RETURN(const int joint,
                              InField(field, FindJoint(skeleton, names[i])));
      if (listed[joint] == !moved) {
        return InField(field, Invalid("{} is in `mask` too", Quoted(names[i])));
      }
      listed[joint] = moved;
    }
  }
  std::vector<bool> joints(skeleton.size());
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const int parent = skeleton.parents[joint];
    joints[joint] = listed[joint].value_or(
        parent == kNoJoint ? play.mask().empty() : joints[parent]);
  }
  return PoseMask(joints, play.mask().empty());
}

class PlayCompiler {
 public:
  PlayCompiler(const RigSource& rig, CompileContext& context, Node& node)
      : source_(rig), posable_(*rig.posable), context_(context), node_(node) {}

  absl::StatusOr<Mixer> Compile(const v1::Play& play) {
    KINEMA_RETURN_IF_ERROR(
        CheckCount("play.layers", play.layers_size(), Mixer::kMostLayers - 1));
    if (play.has_root_motion()) {
      KINEMA_ASSIGN_OR_RETURN(root_,
                              InField("play.root_motion", FindRoot(play)));
      node_.components.push_back(std::make_shared<RootMotion>());
    }
    std::vector<Layer> layers;
    KINEMA_ASSIGN_OR_RETURN(layers.emplace_back(),
                            CompileLayer(play, "play", Role::kBottom, {}));
    for (const v1::Play& layer : play.layers()) {
      const std::string field = Indexed("play.layers", layers.size() - 1);
      KINEMA_ASSIGN_OR_RETURN(layers.emplace_back(),
                              CompileLayer(layer, field, Role::kLayer, {}));
    }
    if (root_ && !any_travels_) {
      context_.Warn("play.root_motion",
                    "none of the clips travels; to travel with one that is on "
                    "the spot, make it a gait of a `blend`");
    }
    return Mixer(std::move(layers), root_ != nullptr);
  }

  // `field` holds the list of gaits.
  absl::StatusOr<Gaits> ReadGaits(const v1::GaitBlend& blend,
                                  const std::string& field,
                                  const PoseMask& shown) {
    const std::string list = field + ".gaits";
    if (blend.gaits().empty()) {
      return InField(list, Invalid("needs at least one"));
    }
    KINEMA_RETURN_IF_ERROR(CheckCount(list, blend.gaits_size(), kMostGaits));
    std::vector<GaitSource> sources;
    for (const v1::Gait& gait : blend.gaits()) {
      KINEMA_ASSIGN_OR_RETURN(GaitSource source,
                              ReadGait(gait, Indexed(list, sources.size())));
      sources.push_back(std::move(source));
    }
    Gaits::Figure figure = {posable_.rig, posable_.hierarchy, posable_.rest,
                            root_, root_ != nullptr};
    if (!root_) {
      v1::Play alone;
      *alone.mutable_blend() = blend;
      KINEMA_ASSIGN_OR_RETURN(figure.root, InField(list, FindRoot(alone)));
    }
    return InField(field, Gaits::Make(std::move(sources), figure, shown));
  }

 private:
  const Skeleton& skeleton() const { return posable_.rig.skeleton; }

  // Measuring a clip takes time in proportion to the joints, which this bounds.
  absl::Status ReserveMeasuring(uint64_t bytes_per_joint) {
    return context_.Reserve(skeleton().size(), bytes_per_joint,
                            "joints to measure");
  }

  // The root of all the clips of `play`, as its `root_motion` describes it.
  absl::StatusOr<std::shared_ptr<const RootJoint>> FindRoot(
      const v1::Play& play) {
    std::vector<const Clip*> clips;
    absl::Status claimed;
    ForEachClip(play, [&](const ClipChoice& choice) {
      if (claimed.ok()) claimed = ReserveMeasuring(128);
      if (!claimed.ok()) return;
      // Its own layer reports a clip that fails, under the right field.
      const auto clip = LoadClip(choice, source_, context_);
      if (clip.ok()) clips.push_back(clip->get());
    });
    KINEMA_RETURN_IF_ERROR(claimed);
    const v1::RootMotion& motion = play.root_motion();
    int joint = FirstMovedJoint(skeleton(), clips).value_or(0);
    if (!motion.joint().empty()) {
      KINEMA_ASSIGN_OR_RETURN(
          joint, InField("joint", FindJoint(skeleton(), motion.joint())));
    }
    return std::make_shared<const RootJoint>(
        skeleton(), joint, clips,
        RootJoint::Freedom{motion.vertical(),
                           !motion.has_turn() || motion.turn()});
  }

  // `outer` is the layer that a state lies in.
  absl::StatusOr<Layer> CompileLayer(const v1::Play& play,
                                     const std::string& field, Role role,
                                     const Layer* outer) {
    constexpr uint64_t kBytesPerLayer = 1024;
    KINEMA_RETURN_IF_ERROR(InField(field, CheckFields(play, role)));
    KINEMA_RETURN_IF_ERROR(InField(
        field,
        context_.Reserve(1, kBytesPerLayer + skeleton().size(), "more layer")));
    Layer layer = {.additive = play.additive() || (outer && outer->additive)};
    KINEMA_ASSIGN_OR_RETURN(
        layer.timing,
        InField(field, ReadTiming(play, context_.settings().rate)));
    KINEMA_ASSIGN_OR_RETURN(layer.mask,
                            InField(field, ReadMask(play, skeleton())));
    layer.travels = root_ && !layer.additive &&
                    layer.mask.Has(root_->carrier()) &&
                    (!outer || outer->travels);
    ValueReader read;
    PropertyReader add(field, node_.properties, read);
    layer.weight =
        add.Number("weight", play.has_weight() ? play.weight() : 1, kZeroToOne);
    // A seam counts only in joints that show.
    const PoseMask& shown =
        outer && layer.mask.is_whole() ? outer->mask : layer.mask;
    if (play.has_state_machine()) {
      KINEMA_ASSIGN_OR_RETURN(layer.source,
                              CompileMachine(play.state_machine(),
                                             field + ".state_machine", layer));
      layer.additive = false;
    } else if (play.has_blend()) {
      KINEMA_ASSIGN_OR_RETURN(layer.source,
                              CompileBlend(play, field, shown, add));
      any_travels_ |= layer.travels;
    } else {
      KINEMA_ASSIGN_OR_RETURN(
          layer.source, CompileClip(play, field, layer.travels, shown, add));
    }
    KINEMA_RETURN_IF_ERROR(read.status());
    return layer;
  }

  absl::StatusOr<SourcePointer> CompileClip(const v1::Play& play,
                                            const std::string& field,
                                            bool travels, const PoseMask& shown,
                                            PropertyReader& add) {
    KINEMA_ASSIGN_OR_RETURN(
        ClipPart part,
        ChooseClipPart(ClipChoice::Of(play), field, source_, context_));
    if (travels && root_->IsKeyedBy(part.clip())) {
      part.FollowRoot(root_, posable_.rest);
      any_travels_ |= !part.is_on_the_spot() || root_->freedom().vertical;
    }
    const Repeat repeat = ToRepeat(play.repeat());
    const ClipClock clock = {
        .start = part.start(),
        .end = part.end(),
        .speed = add.Number("speed", play.has_speed() ? play.speed() : 1),
        .offset = add.Number("offset", play.offset()),
        .repeat = repeat,
        .from_end = play.speed() < 0,
        .has_seam = repeat == Repeat::kLoop &&
                    part.EndsDiffer(posable_.rig, posable_.rest, shown)};
    return std::make_shared<ClipPlayer>(std::move(part), clock);
  }

  absl::StatusOr<GaitSource> ReadGait(const v1::Gait& gait,
                                      const std::string& field) {
    constexpr double kShortestCycle = 1e-3;
    KINEMA_ASSIGN_OR_RETURN(
        ClipPart cycle,
        ChooseClipPart(ClipChoice::Of(gait), field, source_, context_));
    GaitSource source = {.cycle = std::move(cycle)};
    ValueReader read;
    read.Fail("", ReserveMeasuring(768));
    if (source.cycle.duration() < kShortestCycle) {
      read.Fail("end", Invalid("a cycle must last at least {:g} s, not {:g}",
                               kShortestCycle, source.cycle.duration()));
    }
    if (gait.has_speed()) {
      source.speed = read.Number("speed", gait.speed(), kNonNegative);
    }
    if (gait.has_phase()) {
      source.phase = read.Number("phase", gait.phase(), kZeroToOne);
    }
    KINEMA_RETURN_IF_ERROR(InField(field, read.status()));
    return source;
  }

  absl::StatusOr<SourcePointer> CompileBlend(const v1::Play& play,
                                             const std::string& field,
                                             const PoseMask& shown,
                                             PropertyReader& add) {
    const v1::GaitBlend& blend = play.blend();
    KINEMA_ASSIGN_OR_RETURN(Gaits gaits,
                            ReadGaits(blend, field + ".blend", shown));
    const Slot<float> speed = add.Number("blend.speed", blend.speed());
    return std::make_shared<GaitPlayer>(std::move(gaits), speed,
                                        add.Number("offset", play.offset()));
  }

  absl::StatusOr<SourcePointer> CompileMachine(const v1::StateMachine& machine,
                                               const std::string& field,
                                               const Layer& outer) {
    const std::string list = field + ".states";
    KINEMA_RETURN_IF_ERROR(
        CheckCount(list, machine.states_size(), kMostStates));
    KINEMA_RETURN_IF_ERROR(InField(
        field,
        context_.Reserve(StateMachine::kMostVisits, sizeof(Cursor), "fades")));
    KINEMA_ASSIGN_OR_RETURN(
        std::vector<Transition> transitions,
        CompileTransitions(machine, field, context_, node_));
    std::vector<Layer> states;
    for (const v1::ClipState& state : machine.states()) {
      const std::string path = Indexed(list, states.size()) + ".play";
      KINEMA_ASSIGN_OR_RETURN(
          states.emplace_back(),
          CompileLayer(state.play(), path, Role::kState, &outer));
    }
    return std::make_shared<StateMachine>(std::move(states),
                                          std::move(transitions));
  }

  const RigSource& source_;
  const PosableRig& posable_;
  CompileContext& context_;
  Node& node_;
  // Null without root motion.
  std::shared_ptr<const RootJoint> root_;
  bool any_travels_ = false;
};

}  // namespace

absl::StatusOr<Mixer> CompilePlay(const v1::Play& play, const RigSource& rig,
                                  CompileContext& context, Node& node) {
  return PlayCompiler(rig, context, node).Compile(play);
}

absl::StatusOr<Gaits> CompileGaits(const v1::GaitBlend& blend,
                                   const std::string& field,
                                   const RigSource& rig,
                                   CompileContext& context, Node& node) {
  return PlayCompiler(rig, context, node).ReadGaits(blend, field, {});
}

void ForEachClip(const v1::Play& play,
                 absl::FunctionRef<void(const ClipChoice&)> visit) {
  if (!play.has_blend() && !play.has_state_machine()) {
    visit(ClipChoice::Of(play));
  }
  for (const v1::Gait& gait : play.blend().gaits()) visit(ClipChoice::Of(gait));
  for (const v1::ClipState& state : play.state_machine().states()) {
    ForEachClip(state.play(), visit);
  }
  for (const v1::Play& layer : play.layers()) ForEachClip(layer, visit);
}

void AskForClipFiles(const v1::Play& play, SceneAssets& assets) {
  ForEachClip(play, [&](const ClipChoice& choice) {
    if (!choice.file.empty()) assets.Read("", choice.file).IgnoreError();
  });
}

}  // namespace kinema::scene
