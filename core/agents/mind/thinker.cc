#include "core/agents/mind/thinker.h"

#include <algorithm>
#include <cmath>

#include "core/agents/chase.h"
#include "core/agents/ground/travel_field.h"

namespace kinema::agents {
namespace {

constexpr uint32_t kChanceDraw = 7, kWanderDraw = 8;

}  // namespace

Thinker::Thinker(Herd& herd)
    : herd_(herd), mind_(*herd.agents.mind), senses_(herd) {
  for (const std::string& text : mind_.formulas)
    formulas_.push_back(*Formula::Parse(text, mind_.variables));
}

Thinker::Head Thinker::HeadOf(const Moment& moment, uint32_t agent) const {
  const size_t urges = mind_.urges.size(), beliefs = mind_.beliefs.size();
  return {agent,
          mind_.TemperOf(herd_.View(moment), agent),
          thoughts_->doings[agent],
          std::span(thoughts_->urges).subspan(agent * urges, urges),
          std::span(thoughts_->notions).subspan(agent * beliefs, beliefs),
          std::span(thoughts_->shunnings).subspan(agent * beliefs, beliefs)};
}

void Thinker::Feel(float h, const Head& head) const {
  // What a full urge takes off the mood each second.
  constexpr float kFrustration = 0.04F;
  float stirring = 0;
  for (size_t i = 0; i < head.urges.size(); ++i) {
    head.urges[i] = std::clamp(
        head.urges[i] + herd_.Get(mind_.urges[i].rise) * h, 0.0F, 1.0F);
    if (head.urges[i] > herd_.Get(mind_.urges[i].threshold))
      stirring -= kFrustration * head.urges[i];
  }
  for (size_t i = 0; i < head.notions.size(); ++i) {
    const Mind::Belief& belief = mind_.beliefs[i];
    Extrapolate(belief.known ? kInfinity
                             : belief.memory_seconds * head.temper.wariness(),
                h, head.notions[i]);
    if (head.notions[i].senses != 0) stirring += belief.mood;
    head.shunnings[i].seconds -= h;
    if (head.shunnings[i].seconds <= 0) head.shunnings[i] = {};
  }
  float& mood = head.doing.mood;
  mood =
      Lerp(head.temper.usual_mood(), mood, std::exp(-h / mind_.mood_seconds));
  mood = std::clamp(mood + stirring * head.temper.wariness() * h, -1.0F, 1.0F);
}

void Thinker::Consider(const Moment& moment, const Head& head) {
  const Temper& temper = head.temper;
  variables_ = {moment.time,
                herd_.Draw(moment, head.agent, kChanceDraw).Uniform(),
                head.doing.mood,
                temper.openness,
                temper.conscientiousness,
                temper.extraversion,
                temper.agreeableness,
                temper.neuroticism};
  variables_.insert(variables_.end(), head.urges.begin(), head.urges.end());
  for (size_t i = 0; i < mind_.facts.size(); ++i)
    variables_.push_back(head.doing.facts >> i & 1);
  for (const Notion& notion : head.notions) {
    variables_.push_back(notion.certainty);
    variables_.push_back(
        notion.certainty > 0
            ? Distance(notion.position, herd_.troop->positions[head.agent])
            : kLargestNumber);
    for (const uint16_t sense :
         {Notion::kSeen, Notion::kHeard, Notion::kTouched})
      variables_.push_back((notion.senses & sense) != 0 ? 1 : 0);
  }
  prospects_.clear();
  for (const Mind::Action& action : mind_.actions) {
    const int belief = std::max(action.go_to, action.flee);
    Prospect& prospect = prospects_.emplace_back();
    prospect.possible = (belief < 0 || head.notions[belief].certainty > 0) &&
                        Holds(action.when);
    if (action.go_to >= 0) prospect.place = head.notions[belief].position;
  }
}

int Thinker::Plan(const Head& head, const Aim& aim) {
  return planner_.FirstStep(
      mind_.actions,
      {head.doing.facts, herd_.troop->positions[head.agent],
       herd_.SpeedOf(head.agent), prospects_},
      aim);
}

// NOLINTNEXTLINE(misc-no-recursion): the compiler bounds the tree's depth.
int Thinker::Follow(std::span<const Mind::Rule> rules, const Head& head) {
  for (const Mind::Rule& rule : rules) {
    int action = -1;
    if (!Holds(rule.when)) {
      action = Follow(rule.otherwise, head);
    } else if (rule.act >= 0) {
      action = Plan(head, {.action = rule.act});
    } else if (!rule.achieve.HoldIn(head.doing.facts)) {
      action = Plan(head, {.facts = rule.achieve});
    } else {
      action = Follow(rule.rules, head);
    }
    if (action >= 0) return action;
  }
  return -1;
}

// The urge that it is serving gets a head start, or it would turn back and
// forth between two.
int Thinker::ServeUrges(const Head& head) {
  Doing& doing = head.doing;
  ranking_.clear();
  for (int i = 0; i < std::ssize(head.urges); ++i) {
    const Mind::Urge& urge = mind_.urges[i];
    if (i != doing.urge &&
        head.urges[i] <
            std::min(herd_.Get(urge.threshold) * head.temper.patience(), 1.0F))
      continue;
    ranking_.emplace_back(
        -(head.urges[i] + (i == doing.urge ? head.temper.persistence() : 0)) *
            herd_.Get(urge.weight),
        i);
  }
  std::ranges::sort(ranking_);
  for (const auto& [rank, urge] : ranking_) {
    if (urge == doing.urge && doing.action >= 0 &&
        prospects_[doing.action].possible &&
        mind_.actions[doing.action].needs.HoldIn(doing.facts)) {
      return doing.action;
    }
    const int action = Plan(head, {.urge = urge});
    if (action < 0) continue;
    doing.urge = static_cast<int16_t>(urge);
    return action;
  }
  doing.urge = -1;
  return -1;
}

void Thinker::Decide(const Moment& moment, const Head& head) {
  Doing& doing = head.doing;
  Consider(moment, head);
  int action =
      static_cast<int>(std::lround(herd_.Get(mind_.action, head.agent)));
  if (action < 0) action = Follow(mind_.rules, head);
  if (action >= 0) doing.urge = -1;
  if (action < 0) action = ServeUrges(head);
  if (action < 0 && mind_.idle >= 0)
    action = Plan(head, {.action = mind_.idle});
  if (action == doing.action) return;
  doing.action = static_cast<int16_t>(action);
  doing.seconds = doing.seconds_there = 0;
  if (action < 0 || !mind_.actions[action].wander) return;
  Random random = herd_.Draw(moment, head.agent, kWanderDraw);
  const float range = *mind_.actions[action].wander * head.temper.curiosity();
  // Drawn toward its own node, so that it does not stray for good.
  const Vec3 position = herd_.troop->positions[head.agent],
             home = herd_.state->world.origin - position;
  Vec3 way = random.Direction() +
             home * (0.5F / std::max(Length(home), 4 * range + 1e-6F));
  if (herd_.agents.height > 0) way.y = 0;
  doing.spot =
      position + Normalized(way, {}) * (range * std::sqrt(random.Uniform()));
}

bool Thinker::Approach(const Mind::Action& action, const Head& head,
                       Wish& wish) const {
  const Agents& agents = herd_.agents;
  const Vec3 position = herd_.troop->positions[head.agent];
  const auto is_at = [&](const Area& area) {
    const Stature stature = {agents.radius, agents.height, 2 * agents.radius};
    if (agents.height > 0)
      return HasReached(
          area, position, stature,
          SlackAfter(herd_.troop->delays[head.agent], area, stature));
    return area.bounds()
        .Padded(4 * agents.radius + 0.2F * wish.speed)
        .Overlaps({position, position});
  };
  wish.kind = Wish::Kind::kNothing;
  if (action.flee >= 0 && head.notions[action.flee].certainty > 0) {
    const Notion& threat = head.notions[action.flee];
    wish.kind = Wish::Kind::kDirection;
    wish.vector = EvasionFrom(threat.position - position, threat.velocity, 1);
  }
  if (head.doing.seconds_there > 0 || (action.go_to < 0 && !action.wander))
    return true;
  if (action.wander) {
    wish.kind = Wish::Kind::kPoint;
    wish.vector = head.doing.spot;
    // The spot may be one that it cannot get to.
    return is_at(Area::Disc(wish.vector, 2 * agents.radius)) ||
           head.doing.seconds * wish.speed > 1.5F * *action.wander;
  }
  const Notion& notion = head.notions[action.go_to];
  if (notion.certainty == 0) return false;
  wish.place = mind_.beliefs[action.go_to].about[notion.source];
  const Landmark& mark = herd_.landmarks[wish.place];
  if (mark.herd == nullptr && notion.position == mark.area.center()) {
    wish.kind = Wish::Kind::kPlace;
    return is_at(mark.area);
  }
  wish.kind = Wish::Kind::kPoint;
  wish.vector = notion.position +
                notion.velocity * InterceptTime(notion.position - position,
                                                notion.velocity, wish.speed, 1);
  wish.closes_in = notion.senses != 0 &&
                   Distance(notion.position, position) < 10 * agents.radius;
  return (notion.senses & Notion::kTouched) != 0;
}

void Thinker::GiveUp(int belief, const Head& head) const {
  constexpr float kShunnedSeconds = 60;
  head.shunnings[belief].sources |= 1U << head.notions[belief].source % 32;
  head.shunnings[belief].seconds = kShunnedSeconds;
  head.notions[belief] = {};
  head.doing.action = -1;
  head.doing.seconds = 0;
}

void Thinker::Act(float h, const Head& head) const {
  constexpr float kCheer = 0.15F, kPatienceSeconds = 8;
  Doing& doing = head.doing;
  Wish& wish = herd_.wishes[head.agent];
  const float pace = head.temper.pace() * (1 + kCheer * doing.mood) *
                     (doing.action < 0 ? 1 : mind_.actions[doing.action].pace);
  wish.speed = std::min(wish.speed * pace, herd_.TopSpeedOf(head.agent));
  wish.room = head.temper.room();
  if (doing.action < 0) return;
  const Mind::Action& action = mind_.actions[doing.action];
  wish.urgent = !action.wander;
  doing.seconds += h;
  if (!Approach(action, head, wish)) {
    if (action.go_to >= 0 &&
        std::min(doing.seconds, herd_.troop->delays[head.agent]) >
            kPatienceSeconds)
      GiveUp(action.go_to, head);
    return;
  }
  doing.seconds_there += h;
  if (doing.seconds_there < action.seconds) return;
  doing.facts = action.gives.AppliedTo(doing.facts);
  doing.mood = std::clamp(doing.mood + action.mood * head.temper.wariness(),
                          -1.0F, 1.0F);
  for (size_t i = 0; i < head.urges.size(); ++i)
    head.urges[i] = std::clamp(head.urges[i] - action.relieves[i], 0.0F, 1.0F);
  if (doing.urge >= 0 && action.relieves[doing.urge] > 0) doing.urge = -1;
  doing.action = -1;
  doing.seconds = 0;
}

void Thinker::Want(const Moment& moment) {
  thoughts_ = &herd_.state->pieces.Mutable<Thoughts>();
  due_.clear();
  for (const uint32_t agent : herd_.members) {
    // One that is new, or has just finished something, does not wait for its
    // turn.
    const Doing& doing = thoughts_->doings[agent];
    if ((doing.action < 0 && doing.seconds == 0) ||
        moment.IsDue(agent, 1.0 / mind_.rate))
      due_.push_back(agent);
  }
  senses_.Sense(moment, due_, *thoughts_);
  for (const uint32_t agent : due_) Decide(moment, HeadOf(moment, agent));
  herd_.ForEach(moment, [&](uint32_t agent) {
    const Head head = HeadOf(moment, agent);
    if (head.doing.action < 0) head.doing.seconds += moment.h;
    Act(moment.h, head);
    Feel(moment.h, head);
  });
}

}  // namespace kinema::agents
