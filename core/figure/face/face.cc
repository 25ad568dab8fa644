#include "core/figure/face/face.h"

#include <algorithm>
#include <complex>

#include "core/base/random.h"
#include "core/figure/memory.h"
#include "core/figure/rest_skin.h"

namespace kinema::figure {
namespace {

// Among Movements. Each right side follows its left.
constexpr int kBlink = 0, kLookDown = 2, kLookIn = 4, kLookOut = 6, kLookUp = 8,
              kJawOpen = 17;
// The turns at a weight of 1.
constexpr float kEyeTurn = Radians(30), kJawTurn = Radians(22);

struct SkinMode {
  using Scalar = float;
  static constexpr std::string_view kName = "face_skin";

  float weight = 0, rate = 0;
};

template <size_t kCount>
void Mix(const Recipe& recipe, float amount,
         std::array<float, kCount>& amounts) {
  for (const auto& [movement, share] : recipe)
    amounts[movement] += share * amount;
}

// There is one at a random moment of each interval, and it shuts faster than it
// opens.
float BlinkAt(const Posing& posing, float per_minute) {
  constexpr float kShutting = 0.08F, kOpening = 0.16F;
  if (per_minute == 0) return 0;
  const double interval = 60 / static_cast<double>(per_minute),
               count = std::floor(posing.time() / interval);
  Random random(posing.model.settings().seed, posing.model.node(posing.node).id,
                static_cast<uint64_t>(count), 0);
  const auto since =
      static_cast<float>(posing.time() - count * interval -
                         random.Uniform() * (interval - kShutting - kOpening));
  return Ramp(0, kShutting, since) -
         Ramp(kShutting, kShutting + kOpening, since);
}

// The pitch and yaw that turn +Z toward a point.
Vec2 AnglesToward(Vec3 point) {
  return {std::atan2(-point.y, std::hypot(point.x, point.z)),
          std::atan2(point.x, point.z)};
}

Quat YawThenPitch(Vec2 angles) {
  return AxisAngle(kUp, angles.y) * AxisAngle(kLeftward, angles.x);
}

void Gesture(const Humanoid& figure, const Emphasis& emphasis, float vigor,
             float weight, Pose& pose) {
  const Quat chest = figure.Has(kChest) ? figure.TurnOf(pose, kChest) : Quat();
  for (const int side : {kLeft, kRight}) {
    if (!figure.HasAll(ArmRoles(side)) || weight == 0) continue;
    const float beat = std::min(emphasis.beats[side] * vigor, 1.5F),
                out = Outward(side);
    const Quat upper = chest * AxisAngle(kUp, out * Radians(8 + 14 * beat)) *
                       AxisAngle(kForward, out * Radians(12)) *
                       AxisAngle(kLeftward, -Radians(10 + 5 * beat));
    const Quat lower = upper * AxisAngle(kLeftward, -Radians(96 - 30 * beat));
    figure.Set(pose, OnSide(kUpperArm, side), upper, weight);
    figure.Set(pose, OnSide(kLowerArm, side), lower, weight);
    figure.Set(pose, OnSide(kHand, side),
               lower * AxisAngle(kUp, out * Radians(35)) *
                   AxisAngle(kLeftward, Radians(18 * beat)),
               weight);
  }
}

}  // namespace

FaceOutlets::FaceOutlets(const Rig& rig, const Humanoid& figure) {
  std::vector<int> both_lids;
  for (int i = 0; i < std::ssize(rig.morph_names); ++i) {
    if (const std::optional<int> movement = MovementNamed(rig.morph_names[i]))
      morphs[*movement].push_back(i);
    if (WordsOf(rig.morph_names[i]) == std::vector<std::string>{"blink"})
      both_lids.push_back(i);
  }
  if (morphs[kBlink].empty()) morphs[kBlink] = morphs[kBlink + 1] = both_lids;
  for (int movement = 0; movement < kMovementCount; ++movement) {
    const bool turns_eye = movement >= kLookDown && movement <= kLookUp + 1 &&
                           figure.Has(OnSide(kEye, movement % 2));
    is_possible[movement] = !morphs[movement].empty() || turns_eye ||
                            (movement == kJawOpen && figure.Has(kJaw)) ||
                            (movement >= kHeadPitch && figure.Has(kHead));
  }
  for (int viseme = 0; viseme < kVisemeCount; ++viseme) {
    const Recipe& parts = VisemesByParts()[viseme].rising;
    is_possible[kFirstViseme + viseme] |= Lacking(parts).size() < parts.size();
  }
}

std::vector<std::string> FaceOutlets::Lacking(const Recipe& recipe) const {
  std::vector<std::string> names;
  for (const auto& [movement, amount] : recipe) {
    if (!is_possible[movement])
      names.push_back(movement < kHeadPitch
                          ? Movements()[movement]
                          : "a joint for `head` in `humanoid`");
  }
  return names;
}

void Face::AddPieces(int64_t step, Pieces& pieces) const {
  pieces.Add(Memory<SkinMode>(step, settings_.muscles.size()));
}

absl::Status Face::Apply(const Puppet& puppet) const {
  const PropertyValues& values = puppet.posing.values();
  Amounts amounts = {};
  for (const auto& [slot, expression] : settings_.controls) {
    if (const float value = values.Get(slot); value != 0)
      Mix(value > 0 ? expression->rising : expression->falling, std::abs(value),
          amounts);
  }
  const float blink =
      BlinkAt(puppet.posing, values.Get(settings_.blinks_per_minute));
  for (const int side : {kLeft, kRight}) amounts[kBlink + side] += blink;
  if (settings_.look_at) Gaze(*settings_.look_at, puppet, amounts);
  if (settings_.speech) Speak(*settings_.speech, puppet, amounts);
  Show(amounts, puppet.pose);
  for (const auto& [slot, morphs] : settings_.shapes) {
    for (const int morph : morphs)
      puppet.pose.morph_weights()[morph] = values.Get(slot);
  }
  if (!settings_.muscles.empty()) PullSkin(puppet);
  return absl::OkStatus();
}

void Face::Speak(const SpeechSettings& speech, const Puppet& puppet,
                 Amounts& amounts) const {
  static const auto* const lifted_brows =
      new Recipe(ParseRecipe("browInnerUp 0.6 browOuterUp* 0.7"));
  const PropertyValues& values = puppet.posing.values();
  const auto time =
      static_cast<float>((puppet.posing.time() - speech.start) * speech.pace);
  const std::array<float, kVisemeCount> visemes =
      speech.utterance->VisemesAt(time);
  for (int i = 0; i < kVisemeCount; ++i)
    amounts[kFirstViseme + i] += visemes[i] * values.Get(speech.articulation);
  const Emphasis emphasis = speech.utterance->EmphasisAt(time);
  amounts[kHeadPitch] +=
      Radians(6) * emphasis.nod * speech.vigor * values.Get(speech.nods);
  Mix(*lifted_brows, emphasis.brows * speech.vigor * values.Get(speech.brows),
      amounts);
  Gesture(*settings_.figure, emphasis, speech.vigor,
          emphasis.hands * std::min(speech.vigor, 1.0F) *
              values.Get(speech.gestures),
          puppet.pose);
}

void Face::Gaze(int target, const Puppet& puppet, Amounts& amounts) const {
  constexpr float kMostHeadYaw = Radians(75), kMostHeadPitch = Radians(45);
  const Humanoid& figure = *settings_.figure;
  const Vec3 point = Inverse(puppet.world)
                         .value_or(Affine())
                         .Point(puppet.posing.PoseOf(target).origin);
  const Isometry head = figure.Has(kHead)
                            ? Isometry{figure.PlaceOf(puppet.joints, kHead),
                                       figure.TurnOf(puppet.pose, kHead)}
                            : Isometry();
  // Without joints, the eyes are where they are in most heads.
  const auto eye = [&](int side) {
    return figure.Has(OnSide(kEye, side))
               ? head.InversePoint(
                     figure.PlaceOf(puppet.joints, OnSide(kEye, side)))
               : Vec3{0.037F * Outward(side), 0.11F, 0.1F} *
                     figure.leg_length();
  };
  const Vec2 whole =
      AnglesToward(head.InversePoint(point) - kUp * eye(kLeft).y);
  const auto share = [&](float angle, float most) {
    // The head takes what the eyes cannot, and gives up on what is behind it.
    const float wanted = std::max(
        std::abs(angle) * puppet.posing.values().Get(settings_.head_share),
        std::abs(angle) - kEyeTurn);
    return figure.Has(kHead) ? std::copysign(std::min(wanted, most), angle) *
                                   (1 - Ramp(2.2F, 3, std::abs(whole.y)))
                             : 0;
  };
  const Vec2 turn = {share(whole.x, kMostHeadPitch),
                     share(whole.y, kMostHeadYaw)};
  amounts[kHeadPitch] += turn.x;
  amounts[kHeadPitch + 1] += turn.y;
  for (const int side : {kLeft, kRight}) {
    const Vec2 left = AnglesToward(
        Rotate(Conjugate(YawThenPitch(turn)), head.InversePoint(point)) -
        eye(side));
    amounts[(left.x > 0 ? kLookDown : kLookUp) + side] +=
        std::abs(left.x) / kEyeTurn;
    amounts[(left.y * Outward(side) > 0 ? kLookOut : kLookIn) + side] +=
        std::abs(left.y) / kEyeTurn;
  }
}

void Face::Show(Amounts amounts, Pose& pose) const {
  const Humanoid& figure = *settings_.figure;
  const auto& morphs = settings_.outlets->morphs;
  for (int viseme = 0; viseme < kVisemeCount; ++viseme) {
    if (morphs[kFirstViseme + viseme].empty())
      Mix(VisemesByParts()[viseme].rising, amounts[kFirstViseme + viseme],
          amounts);
  }
  for (int movement = 0; movement < kHeadPitch; ++movement) {
    amounts[movement] = std::clamp(amounts[movement], 0.0F, 1.0F);
    // One shape may shut both eyes.
    if (amounts[movement] == 0 ||
        (movement == kBlink + 1 && morphs[movement] == morphs[kBlink]))
      continue;
    for (const int morph : morphs[movement])
      pose.morph_weights()[morph] =
          std::min(pose.morph_weights()[morph] + amounts[movement], 1.0F);
  }
  const Quat turn =
      YawThenPitch({amounts[kHeadPitch], amounts[kHeadPitch + 1]}) *
      AxisAngle(kForward, amounts[kHeadPitch + 2]);
  if (figure.Has(kHead) && turn != Quat()) {
    const Quat head = figure.TurnOf(pose, kHead) * turn;
    figure.Add(pose, kNeck, Slerp({}, turn, 0.4F));
    figure.Set(pose, kHead, head);
  }
  if (morphs[kJawOpen].empty())
    figure.Add(pose, kJaw, AxisAngle(kLeftward, kJawTurn * amounts[kJawOpen]));
  for (const int side : {kLeft, kRight})
    figure.Add(
        pose, OnSide(kEye, side),
        YawThenPitch(
            {(amounts[kLookDown + side] - amounts[kLookUp + side]) * kEyeTurn,
             (amounts[kLookOut + side] - amounts[kLookIn + side]) *
                 Outward(side) * kEyeTurn}));
}

// Each muscle's shape is a mode of the skin, and swings as a damped spring
// does, exactly.
void Face::PullSkin(const Puppet& puppet) const {
  const PropertyValues& values = puppet.posing.values();
  auto& memory = puppet.pieces.Mutable<Memory<SkinMode>>();
  const double seconds = memory.Begin(puppet.posing),
               rate = 2 * kPi * values.Get(settings_.skin_frequency),
               ratio = values.Get(settings_.skin_damping);
  const double swing = rate * std::sqrt(std::max(1 - ratio * ratio, 1e-8)),
               decay = std::exp(-ratio * rate * seconds);
  const double cosine = decay * std::cos(swing * seconds),
               sine = decay * std::sin(swing * seconds) / swing;
  for (size_t i = 0; i < settings_.muscles.size(); ++i) {
    SkinMode& mode = memory.now[i];
    const double goal = values.Get(settings_.muscles[i].value),
                 off = seconds == 0 ? 0 : mode.weight - goal;
    mode = {static_cast<float>(goal + off * cosine +
                               (mode.rate + ratio * rate * off) * sine),
            static_cast<float>(mode.rate * cosine -
                               (ratio * mode.rate + rate * off) * rate * sine)};
    for (const int morph : settings_.muscles[i].morphs)
      puppet.pose.morph_weights()[morph] = mode.weight;
  }
}

bool Face::IsSound(const NodeView& view) const {
  return view.state.pieces.Get<Memory<SkinMode>>().IsSound();
}

void Face::Look(const NodeView& view, const LookOptions& /*options*/,
                Arena& /*arena*/, NodeFrame& frame) const {
  if (!settings_.speech) return;
  const SpeechSettings& speech = *settings_.speech;
  frame.signals.push_back(
      {"speech_left",
       std::max(speech.start + speech.utterance->duration() / speech.pace -
                    view.model.TimeAt(view.step),
                0.0)});
}

}  // namespace kinema::figure
