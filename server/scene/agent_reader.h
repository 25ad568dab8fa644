// What the compilers of crowds and of flocks share.

#ifndef KINEMA_SERVER_SCENE_AGENT_READER_H_
#define KINEMA_SERVER_SCENE_AGENT_READER_H_

#include <span>

#include "core/agents/agents.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/compile_context.h"
#include "server/scene/part_reader.h"

namespace kinema::scene {

// The parts of a `crowd` or a `flock` that are alike. Those that it lacks are
// null.
struct AgentParts {
  template <typename Message>
  static AgentParts Of(const Message& given) {
    return {given.has_hunts() ? &given.hunts() : nullptr,
            given.has_flees() ? &given.flees() : nullptr,
            given.has_mind() ? &given.mind() : nullptr,
            given.has_character() ? &given.character() : nullptr,
            given.colors()};
  }

  const v1::Hunting* hunts = nullptr;
  const v1::Fleeing* flees = nullptr;
  const v1::Mind* mind = nullptr;
  const v1::AgentCharacter* character = nullptr;
  const google::protobuf::RepeatedPtrField<v1::Color>& colors;
};

// An error unless the node is nothing else, and has no shape or one that can
// hold agents.
absl::Status CheckAgentNode(const v1::Node& source, const PartReader& read);

// `agents` has its capacity and radius. This claims their memory, and gives
// each its properties.
absl::Status ReadAgents(const AgentParts& parts, PartReader& read,
                        CompileContext& context, Node& node,
                        agents::Agents& agents);

// As PartReader::Refer, and no more than an agent can count.
std::vector<int> ReferToPlaces(
    PartReader& read, std::string_view field,
    const google::protobuf::RepeatedPtrField<std::string>& names);

absl::Status CompileSound(const v1::Node& source, CompileContext& context,
                          Node& node);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_AGENT_READER_H_
