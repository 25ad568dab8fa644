#include "server/scene/agent_reader.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "core/rig/coarse_rig.h"
#include "server/scene/mind_compiler.h"
#include "server/scene/play_compiler.h"
#include "server/scene/rig_source.h"

namespace kinema::scene {
namespace {

// With the copies that looking and a snapshot make.
constexpr uint64_t kBytesPerAgent = 640;

agents::Hunting ReadHunting(const v1::Hunting& given, float radius,
                            PartReader& read) {
  if (given.prey().empty())
    read.Fail("hunts.prey", Invalid("needs at least one"));
  return {
      ReferToPlaces(read, "hunts.prey", given.prey()),
      read.Property("hunts.range", given.has_range(), given.range(), 30),
      read.Property("hunts.prediction", given.has_prediction(),
                    given.prediction(), 2),
      read.Property("hunts.reach", given.has_reach(), given.reach(), radius),
      read.Property("hunts.rest_seconds", given.has_rest_seconds(),
                    given.rest_seconds(), 5),
      !given.has_removes() || given.removes()};
}

agents::Fleeing ReadFleeing(const v1::Fleeing& given, PartReader& read) {
  if (given.threats().empty())
    read.Fail("flees.threats", Invalid("needs at least one"));
  return {ReferToPlaces(read, "flees.threats", given.threats()),
          read.Property("flees.range", given.has_range(), given.range(), 8),
          read.Property("flees.prediction", given.has_prediction(),
                        given.prediction(), 1)};
}

v1::GaitBlend UsualGaits(const formats::ModelFile& file) {
  v1::GaitBlend blend;
  for (const char* word : {"walk", "run", "idle"}) {
    const auto clip =
        std::ranges::find_if(file.clips, [&](const ClipKeys& keys) {
          return absl::StrContains(absl::AsciiStrToLower(keys.name), word);
        });
    if (clip == file.clips.end()) continue;
    const bool stands = std::string_view(word) == "idle";
    if (stands && blend.gaits().empty()) break;
    v1::Gait& gait = *blend.add_gaits();
    gait.set_clip(clip->name);
    if (stands) gait.set_speed(0);
  }
  if (blend.gaits().empty() && !file.clips.empty()) blend.add_gaits();
  return blend;
}

absl::StatusOr<agents::Figure::Character> ReadCharacter(
    const v1::AgentCharacter& given, const std::string& field,
    CompileContext& context, Node& node) {
  constexpr int kCoarseCells = 10;
  constexpr uint64_t kBytesPerCoarseVertex = 160;
  const v1::Model& model = given.model();
  if (!given.has_model())
    return InField(field + ".model", Invalid("is needed"));
  if (!model.morphs().empty() || !model.joints().empty() ||
      model.skinning() == v1::SKINNING_DUAL_QUATERNION)
    return InField(field + ".model",
                   Invalid("takes no morphs, joints or skinning for agents"));
  v1::Play play;
  *play.mutable_blend()->mutable_gaits() = given.gaits();
  const absl::StatusOr<const RigSource*> read =
      InField(field + ".model", ReadModel(model, context));
  if (absl::IsFailedPrecondition(read.status()))
    AskForClipFiles(play, context.assets());
  KINEMA_ASSIGN_OR_RETURN(const RigSource* source, read);
  if (given.gaits().empty()) *play.mutable_blend() = UsualGaits(*source->file);
  const std::shared_ptr<const PosableRig>& posable = source->posable;
  KINEMA_RETURN_IF_ERROR(
      InField(field, context.Reserve(static_cast<double>(source->vertex_count),
                                     kBytesPerCoarseVertex, "vertices")));
  agents::Figure::Character character = {
      .rig = {posable, &posable->rig},
      .coarse_rig =
          std::make_shared<const Rig>(CoarsenRig(posable->rig, kCoarseCells)),
      .hierarchy = posable->hierarchy,
      .rest = posable->rest,
      .detailed_count =
          given.has_detailed_count() ? given.detailed_count() : 100,
      .max_count = given.has_max_count() ? given.max_count() : 20000};
  const double poses = std::max<double>(
      std::min<double>(character.detailed_count, node.agent_count), 100);
  KINEMA_RETURN_IF_ERROR(
      InField(field + ".detailed_count",
              context.Reserve(poses * posable->rig.skeleton.size(),
                              2 * sizeof(Affine), "joints")));
  if (play.blend().gaits().empty()) return character;
  absl::StatusOr<Gaits> gaits =
      CompileGaits(play.blend(), field, *source, context, node);
  if (absl::IsFailedPrecondition(gaits.status()))
    AskForClipFiles(play, context.assets());
  KINEMA_ASSIGN_OR_RETURN(character.gaits, std::move(gaits));
  return character;
}

}  // namespace

absl::Status CheckAgentNode(const v1::Node& source, const PartReader& read) {
  KINEMA_RETURN_IF_ERROR(read.CheckAlone());
  if (source.has_model() || source.has_skeleton()) {
    return InField(source.has_model() ? "model" : "skeleton",
                   Invalid("cannot go with agents; give them a model by `{}`",
                           read.PathOf("character")));
  }
  if (source.shape().has_plane())
    return InField("shape",
                   Invalid("is endless; agents start in a bounded shape"));
  return absl::OkStatus();
}

std::vector<int> ReferToPlaces(
    PartReader& read, std::string_view field,
    const google::protobuf::RepeatedPtrField<std::string>& names) {
  constexpr int kMostPlaces = 1000;
  if (names.size() <= kMostPlaces) return read.Refer(field, names);
  read.Fail(field, Invalid("names {} nodes; the most is {}", names.size(),
                           kMostPlaces));
  return {};
}

absl::Status ReadAgents(const AgentParts& parts, PartReader& read,
                        CompileContext& context, Node& node,
                        agents::Agents& agents) {
  KINEMA_RETURN_IF_ERROR(read.status());
  KINEMA_RETURN_IF_ERROR(read.Reserve(
      agents.capacity > agents.count ? "source.max_count" : "count",
      agents.capacity, kBytesPerAgent, "agents"));
  node.agent_count = static_cast<int>(agents.capacity);
  const std::vector<Vec3> points(agents.capacity);
  agents.position =
      node.properties.AddToEach<Vec3>(Owner::kCopy, "position", points);
  agents.target =
      node.properties.AddToEach<Vec3>(Owner::kCopy, "target", points);
  agents.own_speed = node.properties.AddToEach<float>(
      Owner::kCopy, "speed", std::vector<float>(agents.capacity), kNonNegative);
  if (parts.hunts != nullptr)
    agents.hunts = ReadHunting(*parts.hunts, agents.radius, read);
  if (parts.flees != nullptr) agents.flees = ReadFleeing(*parts.flees, read);
  if (parts.mind != nullptr) {
    KINEMA_ASSIGN_OR_RETURN(agents.mind, CompileMind(*parts.mind, read, node));
  }
  std::vector<Color>& colors = agents.figure.colors;
  for (const v1::Color& color : parts.colors)
    colors.push_back(read.values().Srgb(
        read.PathOf(Indexed("colors", colors.size())), color));
  if (colors.empty() && (parts.character != nullptr || node.material->given)) {
    colors = {
        {1, 1, 1}, {0.86F, 0.92F, 1}, {1, 0.92F, 0.82F}, {0.8F, 0.8F, 0.8F}};
  } else if (colors.empty()) {
    colors = {{0.85F, 0.36F, 0.3F},  {0.95F, 0.72F, 0.3F},
              {0.4F, 0.68F, 0.45F},  {0.33F, 0.56F, 0.82F},
              {0.62F, 0.47F, 0.78F}, {0.85F, 0.85F, 0.82F}};
  }
  if (parts.character != nullptr) {
    KINEMA_ASSIGN_OR_RETURN(
        agents.figure.character,
        ReadCharacter(*parts.character, read.PathOf("character"), context,
                      node));
  }
  return read.status();
}

absl::Status CompileSound(const v1::Node& source, CompileContext& context,
                          Node& node) {
  if (!source.has_sound()) return absl::OkStatus();
  PartReader read("sound", source, context, node);
  auto sound = std::make_shared<agents::Sound>();
  sound->range = read.Property("range", source.sound().has_range(),
                               source.sound().range(), 10);
  node.components.push_back(std::move(sound));
  return read.status();
}

}  // namespace kinema::scene
