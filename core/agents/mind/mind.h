// What agents sense, believe, want and do. The fields mean what those of the
// scene's `mind` do. Nodes go by the node's references, and all else by its
// place in its list, with -1 for none.

#ifndef KINEMA_CORE_AGENTS_MIND_MIND_H_
#define KINEMA_CORE_AGENTS_MIND_MIND_H_

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/world/system.h"

namespace kinema::agents {

struct Sound final : Component {
  bool Animates() const override { return false; }

  Slot<float> range;
};

// Some facts, and whether each holds, with a bit for each.
struct Facts {
  bool HoldIn(uint32_t facts) const { return (facts & which) == values; }
  uint32_t AppliedTo(uint32_t facts) const { return (facts & ~which) | values; }

  uint32_t which = 0, values = 0;
};

// Where one agent takes something to be.
struct Notion {
  using Scalar = uint32_t;
  static constexpr uint16_t kSeen = 1, kHeard = 2, kTouched = 4;

  Vec3 position, velocity;
  // Zero if it has no idea.
  float certainty = 0;
  // How it sensed it when it last looked.
  uint16_t senses = 0;
  // Which of the things that the belief is about.
  uint16_t source = 0;
};

// The things of one belief that an agent has failed to get to, and puts out of
// mind for a while.
struct Shunning {
  using Scalar = uint32_t;

  bool Has(size_t source) const { return (sources >> source % 32 & 1) != 0; }

  uint32_t sources = 0;
  float seconds = 0;
};

// What one agent is at.
struct Doing {
  using Scalar = uint32_t;

  int16_t action = -1;
  // That which it serves.
  int16_t urge = -1;
  uint32_t facts = 0;
  float mood = 0;
  // Since it began, and since it got there.
  float seconds = 0, seconds_there = 0;
  // Where it wanders to.
  Vec3 spot;
};

// A piece of State. Its arrays go agent by agent.
struct Thoughts {
  static constexpr std::string_view kName = "mind";

  void Fields(FieldVisitor& visit) {
    visit("doings", std::span(doings));
    visit("urges", std::span(urges));
    visit("notions", std::span(notions));
    visit("shunnings", std::span(shunnings));
  }

  std::vector<Doing> doings;
  std::vector<float> urges;
  std::vector<Notion> notions;
  std::vector<Shunning> shunnings;
};

// One agent's five traits, and what they do. The directions are those of Guy et
// al., "Simulating Heterogeneous Crowd Behaviors Using Personality Trait
// Theory", 2011, and Durupınar et al., "How the OCEAN Personality Model Affects
// the Perception of Crowds", 2011.
struct Temper {
  static constexpr float kMostWariness = 1.5F;

  float pace() const { return 1 + 0.2F * extraversion; }
  float room() const {
    return 1 - 0.25F * extraversion + 0.25F * agreeableness;
  }
  float curiosity() const { return 1 + 0.4F * openness; }
  float wariness() const { return 1 + (kMostWariness - 1) * neuroticism; }
  float persistence() const { return 0.2F + 0.15F * conscientiousness; }
  float patience() const { return 1 - 0.3F * conscientiousness; }
  float usual_mood() const { return 0.25F * extraversion - 0.3F * neuroticism; }

  float openness = 0, conscientiousness = 0, extraversion = 0,
        agreeableness = 0, neuroticism = 0;
};

struct Mind {
  struct Belief {
    std::string signal;
    std::vector<int> about;
    float memory_seconds = 0, mood = 0;
    bool known = false;
  };
  struct Urge {
    std::string signal;
    Slot<float> rise, threshold, weight;
    std::optional<float> start;
  };
  struct Action {
    std::string signal;
    int go_to = -1, flee = -1;
    std::optional<float> wander;
    float seconds = 0, pace = 1, cost = 0, mood = 0, sound_range = 0;
    Facts needs, gives;
    // By urge.
    std::vector<float> relieves;
    int when = -1;
    std::optional<Color> color;
  };
  struct Rule {
    int when = -1, act = -1;
    Facts achieve;
    std::vector<Rule> rules, otherwise;
  };
  // Formulas read these, then each urge, each fact, and the parts of each
  // belief.
  static constexpr std::array<std::string_view, 8> kOwnVariables = {
      "t",
      "chance",
      "mood",
      "openness",
      "conscientiousness",
      "extraversion",
      "agreeableness",
      "neuroticism"};
  static constexpr std::array<std::string_view, 5> kBeliefParts = {
      "certainty", "distance", "seen", "heard", "touched"};

  Thoughts Blank(uint32_t agents) const;
  void Wake(const NodeView& view, uint32_t agent, Thoughts& thoughts) const;
  Temper TemperOf(const NodeView& view, uint32_t agent) const;

  // Whether a property stands for a part of the thoughts.
  bool Keeps(int property) const;
  float Read(const Thoughts& thoughts, int property, int agent) const;
  void Write(int property, int agent, float value, Thoughts& thoughts) const;

  bool IsSound(const Thoughts& thoughts) const;
  std::optional<Color> ColorOf(const Thoughts& thoughts, uint32_t agent) const;
  void AddSignals(const Thoughts& thoughts, std::span<const uint32_t> agents,
                  std::vector<Signal>& signals) const;

  Slot<float> sight, field_of_view_degrees, hearing;
  std::vector<Belief> beliefs;
  std::vector<Urge> urges;
  uint32_t first_facts = 0;
  std::vector<Action> actions;
  std::vector<Rule> rules;
  int idle = -1;
  float rate = 0, trait_variation = 0, mood_seconds = 0;
  // Five, or Eysenck's three.
  std::vector<Slot<float>> traits;
  // Known to parse.
  std::vector<std::string> formulas, variables;
  // One for each agent.
  Slot<float> mood, action;
  std::vector<Slot<float>> facts;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_MIND_MIND_H_
