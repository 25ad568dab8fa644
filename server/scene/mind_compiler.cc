#include "server/scene/mind_compiler.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "core/base/names.h"
#include "core/motion/formula.h"
#include "server/scene/agent_reader.h"

namespace kinema::scene {
namespace {

using agents::Mind;

// In order of name, so that the same scene always gives the same State and the
// same error.
template <typename Value>
std::map<std::string, Value> InOrder(
    const google::protobuf::Map<std::string, Value>& given) {
  return {given.begin(), given.end()};
}

class MindCompiler {
 public:
  MindCompiler(const v1::Mind& given, PartReader& read, Node& node)
      : given_(given), read_(read), node_(node) {}

  absl::StatusOr<Mind> Compile() {
    KINEMA_RETURN_IF_ERROR(CheckSize());
    ReadNames();
    KINEMA_RETURN_IF_ERROR(read_.status());
    ReadSenses();
    ReadTraits();
    for (const v1::Belief& belief : given_.beliefs()) ReadBelief(belief);
    for (const v1::Urge& urge : given_.urges()) ReadUrge(urge);
    for (const v1::Action& action : given_.actions()) ReadAction(action);
    mind_.rules = ReadRules(given_.rules(), "mind.rules", 0);
    if (!given_.idle().empty())
      mind_.idle = Find(actions_, "action", given_.idle(), "mind.idle");
    KINEMA_RETURN_IF_ERROR(read_.status());
    AddAgentProperties();
    WarnOfDeadEnds();
    return std::move(mind_);
  }

 private:
  static constexpr Range kSigned = {-1, 1};

  absl::Status CheckSize() {
    constexpr int kMostFacts = 32, kMostOfEach = 256;
    constexpr uint64_t kBytesPerEntry = 96;
    if (given_.facts_size() > kMostFacts)
      read_.Fail("mind.facts", Invalid("are {}; the most is {}",
                                       given_.facts_size(), kMostFacts));
    for (const auto& [field, count] :
         {std::pair("mind.beliefs", given_.beliefs_size()),
          {"mind.urges", given_.urges_size()},
          {"mind.actions", given_.actions_size()}}) {
      if (count > kMostOfEach)
        read_.Fail(field,
                   Invalid("are {}; the most is {}", count, kMostOfEach));
    }
    KINEMA_RETURN_IF_ERROR(read_.status());
    const double entries = 2.0 + given_.beliefs_size() +
                           (given_.urges_size() + given_.facts_size()) / 3.0;
    return read_.Reserve("mind", entries * node_.agent_count, kBytesPerEntry,
                         "beliefs, urges and facts");
  }

  void Name(NameList& names, const std::string& name,
            const std::string& field) {
    const auto is_word = [](char c) {
      return absl::ascii_isalnum(c) || c == '_';
    };
    if (name.empty() || name.size() > 64 || absl::ascii_isdigit(name[0]) ||
        !std::ranges::all_of(name, is_word)) {
      read_.Fail(field, Invalid("{} is no name of up to 64 letters, digits and "
                                "underscores that starts with a letter",
                                Quoted(name)));
    } else if (!names.Add(name)) {
      read_.Fail(field, Invalid("{} is taken", Quoted(name)));
    }
  }

  void AddVariable(const std::string& name, const std::string& field) {
    const auto parses = [&](const char* arguments) {
      return Formula::Parse(name + arguments, {}).ok();
    };
    if (std::ranges::count(mind_.variables, name) > 0 ||
        !Formula::Parse(name, {name}).ok() ||
        std::ranges::any_of(std::array{"", "(0)", "(0, 0)", "(0, 0, 0)"},
                            parses))
      read_.Fail(field, Invalid("{} already means something in formulas",
                                Quoted(name)));
    mind_.variables.push_back(name);
  }

  void ReadNames() {
    mind_.variables = {Mind::kOwnVariables.begin(), Mind::kOwnVariables.end()};
    for (int i = 0; i < given_.urges_size(); ++i) {
      Name(urges_, given_.urges(i).name(), Indexed("mind.urges", i) + ".name");
      AddVariable(given_.urges(i).name(), Indexed("mind.urges", i) + ".name");
    }
    for (const auto& [name, holds] : InOrder(given_.facts())) {
      if (holds) mind_.first_facts |= 1U << facts_.size();
      Name(facts_, name, "mind.facts");
      AddVariable(name, "mind.facts");
    }
    for (int i = 0; i < given_.beliefs_size(); ++i) {
      Name(beliefs_, given_.beliefs(i).name(),
           Indexed("mind.beliefs", i) + ".name");
      for (const std::string_view part : Mind::kBeliefParts)
        mind_.variables.push_back(JoinPath(given_.beliefs(i).name(), part));
    }
    for (int i = 0; i < given_.actions_size(); ++i)
      Name(actions_, given_.actions(i).name(),
           Indexed("mind.actions", i) + ".name");
  }

  int Find(const NameList& names, std::string_view kind,
           const std::string& name, const std::string& field) {
    const std::optional<int> found = names.Find(name);
    if (!found)
      read_.Fail(field, Invalid("the mind has no {} named {}{}", kind,
                                Quoted(name), SuggestName(name, names.all())));
    return found.value_or(-1);
  }

  agents::Facts ReadFacts(const google::protobuf::Map<std::string, bool>& given,
                          const std::string& field) {
    agents::Facts facts;
    for (const auto& [name, holds] : InOrder(given)) {
      const int fact = Find(facts_, "fact", name, field);
      if (fact < 0) continue;
      facts.which |= 1U << fact;
      if (holds) facts.values |= 1U << fact;
    }
    return facts;
  }

  int ReadCondition(const std::string& text, const std::string& field) {
    constexpr uint64_t kBytesPerFormula = 16384, kBytesPerVariable = 128;
    if (text.empty() || !read_.status().ok()) return -1;
    read_.values().Fail(
        "", read_.Reserve(
                field, 1,
                kBytesPerFormula + kBytesPerVariable * mind_.variables.size(),
                "more formula"));
    const absl::StatusOr<Formula> formula =
        Formula::Parse(text, mind_.variables);
    read_.Fail(field, formula.ok() && formula->width() != 1
                          ? Invalid("must be one expression")
                          : formula.status());
    mind_.formulas.push_back(text);
    return static_cast<int>(mind_.formulas.size()) - 1;
  }

  void ReadSenses() {
    const v1::Senses& senses = given_.senses();
    mind_.sight = read_.Property("mind.senses.sight", senses.has_sight(),
                                 senses.sight(), 15);
    mind_.field_of_view_degrees = read_.Property(
        "mind.senses.field_of_view_degrees", senses.has_field_of_view_degrees(),
        senses.field_of_view_degrees(), 180, {0, 360});
    mind_.hearing = read_.Property("mind.senses.hearing", senses.has_hearing(),
                                   senses.hearing(), 1);
    mind_.rate = read_.Number("mind.rate", given_.has_rate(), given_.rate(), 5);
    mind_.mood_seconds =
        read_.Number("mind.mood_seconds", given_.has_mood_seconds(),
                     given_.mood_seconds(), 20);
  }

  void ReadTraits() {
    const auto add = [&](std::string_view name, double value) {
      mind_.traits.push_back(
          read_.Property(JoinPath("mind", name), value, kSigned));
    };
    mind_.trait_variation = read_.Number("mind.trait_variation", true,
                                         given_.trait_variation(), 0, {0, 2});
    if (given_.has_pen()) {
      if (given_.has_ocean())
        read_.Fail("mind.pen", Invalid("cannot go with `ocean`"));
      add("pen.psychoticism", given_.pen().psychoticism());
      add("pen.extraversion", given_.pen().extraversion());
      add("pen.neuroticism", given_.pen().neuroticism());
      return;
    }
    add("ocean.openness", given_.ocean().openness());
    add("ocean.conscientiousness", given_.ocean().conscientiousness());
    add("ocean.extraversion", given_.ocean().extraversion());
    add("ocean.agreeableness", given_.ocean().agreeableness());
    add("ocean.neuroticism", given_.ocean().neuroticism());
  }

  void ReadBelief(const v1::Belief& given) {
    const std::string field = Indexed("mind.beliefs", mind_.beliefs.size());
    Mind::Belief belief = {
        "believing." + given.name(),
        ReferToPlaces(read_, field + ".about", given.about()),
        read_.Number(field + ".memory_seconds", given.has_memory_seconds(),
                     given.memory_seconds(), 30),
        read_.Number(field + ".mood", true, given.mood(), 0, {}),
        given.known()};
    if (given.about().empty())
      belief.about = {node_.Refer(Reference::Use::kNaming,
                                  read_.PathOf(field + ".name"), given.name())};
    mind_.beliefs.push_back(std::move(belief));
  }

  void ReadUrge(const v1::Urge& given) {
    const std::string field = Indexed("mind.urges", mind_.urges.size());
    // The property goes by the urge's name, and its errors by its place.
    const auto add = [&](std::string_view part, double value, Range range) {
      return read_.Property(
          JoinPath("mind.urges." + given.name(), part),
          read_.Number(JoinPath(field, part), true, value, 0, range), range);
    };
    Mind::Urge urge = {
        "urge." + given.name(), add("rise", given.rise(), {}),
        add("threshold", given.has_threshold() ? given.threshold() : 0.5,
            kZeroToOne),
        add("weight", given.has_weight() ? given.weight() : 1, kNonNegative)};
    if (given.has_start())
      urge.start =
          read_.Number(field + ".start", true, given.start(), 0, kZeroToOne);
    mind_.urges.push_back(std::move(urge));
  }

  void ReadAction(const v1::Action& given) {
    const std::string field = Indexed("mind.actions", mind_.actions.size());
    const auto number = [&](std::string_view part, double value, Range range) {
      return read_.Number(JoinPath(field, part), true, value, 0, range);
    };
    if (std::ranges::count(
            std::array{!given.go_to().empty(), !given.flee().empty(),
                       given.has_wander()},
            true) > 1)
      read_.Fail(field, Invalid("takes at most one of go_to, flee and wander"));
    Mind::Action action = {
        .signal = "doing." + given.name(),
        .seconds = number("seconds", given.has_seconds() ? given.seconds() : 1,
                          kNonNegative),
        .pace = number("pace", given.has_pace() ? given.pace() : 1, kPositive),
        .cost = number("cost", given.cost(), kNonNegative),
        .mood = number("mood", given.mood(), {-2, 2}),
        .sound_range = number("sound_range", given.sound_range(), kNonNegative),
        .needs = ReadFacts(given.needs(), field + ".needs"),
        .gives = ReadFacts(given.gives(), field + ".gives"),
        .relieves = std::vector<float>(urges_.size()),
        .when = ReadCondition(given.when(), field + ".when")};
    if (!given.go_to().empty())
      action.go_to = Find(beliefs_, "belief", given.go_to(), field + ".go_to");
    if (!given.flee().empty())
      action.flee = Find(beliefs_, "belief", given.flee(), field + ".flee");
    if (given.has_wander())
      action.wander = number("wander", given.wander(), {0, 1e6});
    for (const auto& [name, amount] : InOrder(given.relieves())) {
      if (const int urge = Find(urges_, "urge", name, field + ".relieves");
          urge >= 0)
        action.relieves[urge] = number("relieves." + name, amount, kSigned);
    }
    if (given.has_color())
      action.color =
          read_.values().Srgb(read_.PathOf(field + ".color"), given.color());
    mind_.actions.push_back(std::move(action));
  }

  // NOLINTNEXTLINE(misc-no-recursion): it bounds its depth.
  std::vector<Mind::Rule> ReadRules(
      const google::protobuf::RepeatedPtrField<v1::Rule>& given,
      const std::string& list, int depth) {
    constexpr int kDeepest = 16;
    std::vector<Mind::Rule> rules;
    if (depth > kDeepest && !given.empty())
      read_.Fail(list, Invalid("lie more than {} deep", kDeepest));
    for (int i = 0; i < given.size() && read_.status().ok(); ++i) {
      const v1::Rule& rule = given[i];
      const std::string field = Indexed(list, i);
      if (std::ranges::count(
              std::array{!rule.act().empty(), !rule.achieve().empty(),
                         !rule.rules().empty()},
              true) != 1)
        read_.Fail(field, Invalid("takes one of act, achieve and rules"));
      if (rule.when().empty() && !rule.otherwise().empty())
        read_.Fail(field + ".otherwise", Invalid("needs a `when`"));
      rules.push_back(
          {ReadCondition(rule.when(), field + ".when"),
           rule.act().empty()
               ? -1
               : Find(actions_, "action", rule.act(), field + ".act"),
           ReadFacts(rule.achieve(), field + ".achieve"),
           ReadRules(rule.rules(), field + ".rules", depth + 1),
           ReadRules(rule.otherwise(), field + ".otherwise", depth + 1)});
    }
    return rules;
  }

  // In the order that Mind::Keeps relies on.
  void AddAgentProperties() {
    const auto add = [&](std::string name, float first, Range range) {
      return node_.properties.AddToEach<float>(
          Owner::kCopy, std::move(name),
          std::vector<float>(node_.agent_count, first), range);
    };
    mind_.action = add("action", -1, {-1, actions_.size() - 1.0});
    mind_.mood = add("mood", 0, kSigned);
    for (const std::string& name : urges_.all())
      add("urges." + name, 0, kZeroToOne);
    for (const std::string& name : facts_.all())
      mind_.facts.push_back(add("facts." + name, 0, kZeroToOne));
  }

  void WarnOfDeadEnds() {
    uint32_t can_hold = mind_.first_facts, can_fail = ~mind_.first_facts;
    for (const Mind::Action& action : mind_.actions) {
      can_hold |= action.gives.values;
      can_fail |= action.gives.which & ~action.gives.values;
    }
    for (size_t i = 0; i < mind_.actions.size(); ++i) {
      const auto [which, values] = mind_.actions[i].needs;
      if ((values & ~can_hold) != 0 || (which & ~values & ~can_fail) != 0)
        read_.Warn(
            Indexed("mind.actions", i) + ".needs",
            "no action gives that, so only an edit can make this possible");
    }
    for (size_t i = 0; i < mind_.urges.size(); ++i) {
      if (std::ranges::none_of(mind_.actions, [&](const Mind::Action& action) {
            return action.relieves[i] > 0;
          }))
        read_.Warn(Indexed("mind.urges", i), "no action relieves it");
    }
  }

  const v1::Mind& given_;
  PartReader& read_;
  Node& node_;
  Mind mind_;
  NameList beliefs_, urges_, facts_, actions_;
};

}  // namespace

absl::StatusOr<Mind> CompileMind(const v1::Mind& given, PartReader& read,
                                 Node& node) {
  return MindCompiler(given, read, node).Compile();
}

}  // namespace kinema::scene
