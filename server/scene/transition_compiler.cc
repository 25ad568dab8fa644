#include "server/scene/transition_compiler.h"

#include <cstdint>
#include <optional>

#include "core/base/names.h"
#include "core/base/status.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

constexpr uint64_t kBytesPerRule = 512;

absl::StatusOr<NameList> NameStates(const v1::StateMachine& machine) {
  if (machine.states().empty()) {
    return InField("states", Invalid("needs at least one"));
  }
  NameList names;
  for (const v1::ClipState& state : machine.states()) {
    const std::string field = Indexed("states", names.size()) + ".name";
    if (state.name().empty()) {
      return InField(field, Invalid("every state needs a name"));
    }
    if (!names.Add(state.name())) {
      return InField(
          field, Invalid("another state is named {}", Quoted(state.name())));
    }
  }
  return names;
}

int FindState(const NameList& states, const std::string& name,
              const std::string& field, ValueReader& read) {
  if (const std::optional<int> index = states.Find(name)) return *index;
  if (read.status().ok()) {
    read.Fail(field, Invalid("no state is named {}{}", Quoted(name),
                             SuggestName(name, states.all())));
  }
  return 0;
}

Condition ReadCondition(const v1::Condition& source, const std::string& field,
                        Node& node, ValueReader& read) {
  const std::string property = JoinPath(field, "property");
  if (source.property().empty()) {
    read.Fail(property, Invalid("needs the address of a property, such as "
                                "\"hero.controls.speed\""));
  }
  Condition condition = {.property = node.Refer(Reference::Use::kNumber,
                                                property, source.property())};
  if (source.has_above()) {
    condition.above = read.Number(JoinPath(field, "above"), source.above());
  }
  if (source.has_below()) {
    condition.below = read.Number(JoinPath(field, "below"), source.below());
  }
  if (condition.above && condition.below &&
      *condition.below <= *condition.above) {
    read.Fail(JoinPath(field, "below"),
              Invalid("must be more than `above`, or no value lies between"));
  }
  return condition;
}

}  // namespace

absl::StatusOr<std::vector<Transition>> CompileTransitions(
    const v1::StateMachine& machine, const std::string& field,
    CompileContext& context, Node& node) {
  constexpr double kDefaultFade = 0.2;
  KINEMA_ASSIGN_OR_RETURN(const NameList states,
                          InField(field, NameStates(machine)));
  std::vector<Transition> transitions;
  for (const v1::Transition& source : machine.transitions()) {
    const std::string path =
        Indexed(JoinPath(field, "transitions"), transitions.size());
    KINEMA_RETURN_IF_ERROR(InField(
        path, context.Reserve(1 + source.when_size(), kBytesPerRule, "rules")));
    ValueReader read;
    Transition& transition = transitions.emplace_back();
    if (!source.from().empty()) {
      transition.from = FindState(states, source.from(), path + ".from", read);
    }
    transition.to = FindState(states, source.to(), path + ".to", read);
    for (const v1::Condition& condition : source.when()) {
      transition.when.push_back(ReadCondition(
          condition, Indexed(path + ".when", transition.when.size()), node,
          read));
    }
    const double fade = source.has_fade() ? source.fade() : kDefaultFade;
    read.Fail(path + ".fade", kNonNegative.Check(fade));
    KINEMA_RETURN_IF_ERROR(read.status());
    transition.fade = fade * context.settings().rate;
    transition.at_end = source.at_end();
    transition.in_phase = source.in_phase();
  }
  return transitions;
}

}  // namespace kinema::scene
