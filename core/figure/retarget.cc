#include "core/figure/retarget.h"

#include <algorithm>
#include <optional>
#include <set>

#include "core/figure/memory.h"
#include "core/figure/pose_recorder.h"
#include "core/rig/clip_sampling.h"

namespace kinema::figure {
namespace {

// One frame of the source, with +Y up.
struct Stance {
  std::array<Quat, kRoleCount> turns;
  Vec3 pelvis;
  std::array<Vec3, 2> ankles, balls;
  std::array<bool, 2> ankle_rests = {}, ball_rests = {};
};

class SourceReader {
 public:
  explicit SourceReader(const RetargetSource& source)
      : source_(source),
        count_(static_cast<size_t>(
                   std::ceil(source.duration * kRetargetedKeysInASecond)) +
               1) {}

  double TimeOf(size_t frame) const {
    return source_.duration * static_cast<double>(frame) /
           static_cast<double>(std::max<size_t>(count_ - 1, 1));
  }

  Pose PoseAt(size_t frame) const {
    Pose pose(source_.rig);
    BlendClip(source_.clip, TimeOf(frame), 1, pose);
    return pose;
  }

  // Some files' rest poses are heaps of bones. Their tallest frame stands in.
  Humanoid Measure(Vec3& up) const {
    Humanoid at_rest(source_.rig, source_.joints, Pose(source_.rig));
    std::vector<Vec3> rises;
    Vec3 mean;
    for (size_t frame = 0; frame < count_; ++frame) {
      const std::vector<Affine> placed =
          Placed(source_.rig.skeleton, PoseAt(frame));
      const Vec3 top = at_rest.Has(kChest) ? at_rest.PlaceOf(placed, kChest)
                                           : at_rest.PelvisOf(placed);
      rises.push_back(top * 2 - at_rest.PlaceOf(placed, kFoot) -
                      at_rest.PlaceOf(placed, OnSide(kFoot, kRight)));
      mean += Normalized(rises.back());
    }
    up = Normalized(mean).z > 0.8F ? kForward : kUp;
    if (at_rest.stood()) return at_rest;
    return {source_.rig, source_.joints,
            PoseAt(std::ranges::max_element(
                       rises, {}, [&](Vec3 rise) { return Dot(rise, up); }) -
                   rises.begin())};
  }

  std::vector<Stance> Read(const Humanoid& figure, Vec3 up) const {
    const Quat upright = RotationBetween(up, kUp);
    std::vector<Stance> stances(count_);
    for (size_t frame = 0; frame < count_; ++frame) {
      const Pose pose = PoseAt(frame);
      const std::vector<Affine> placed = Placed(source_.rig.skeleton, pose);
      Stance& stance = stances[frame];
      for (int role = 0; role < kRoleCount; ++role) {
        if (figure.Has(role))
          stance.turns[role] = upright * figure.TurnOf(pose, role);
      }
      stance.pelvis = Rotate(upright, figure.PelvisOf(placed));
      for (const int side : {kLeft, kRight}) {
        const int foot = OnSide(kFoot, side), toes = OnSide(kToes, side);
        stance.ankles[side] = Rotate(upright, figure.PlaceOf(placed, foot));
        stance.balls[side] =
            figure.Has(toes)
                ? Rotate(upright, figure.PlaceOf(placed, toes))
                : stance.ankles[side] +
                      Rotate(stance.turns[foot], figure.sole(side).ball);
      }
    }
    return stances;
  }

 private:
  const RetargetSource& source_;
  size_t count_;
};

// A point rests while it is slow, unless its foot is held up.
void FindRests(std::span<Stance> stances, float leg, float seconds) {
  constexpr size_t kWindow = 2;
  const auto rests = [&](size_t frame, int side, auto Stance::* points) {
    const size_t from = frame - std::min(frame, kWindow),
                 to = std::min(frame + kWindow, stances.size() - 1);
    const std::array<Vec3, 2>& ankles = stances[frame].ankles;
    return Distance((stances[from].*points)[side],
                    (stances[to].*points)[side]) <=
               0.3F * leg * seconds * static_cast<float>(to - from) &&
           ankles[side].y < ankles[1 - side].y + 0.3F * leg;
  };
  for (size_t frame = 0; frame < stances.size(); ++frame) {
    for (const int side : {kLeft, kRight}) {
      stances[frame].ankle_rests[side] = rests(frame, side, &Stance::ankles);
      stances[frame].ball_rests[side] = rests(frame, side, &Stance::balls);
    }
  }
}

// Takes a foot to be flat when all of it rests, and returns its ankle's height
// then.
float LevelFoot(std::span<Stance> stances, int side) {
  std::vector<float> heights;
  for (const Role role : {kFoot, kToes}) {
    Vec3 up;
    for (const Stance& stance : stances) {
      if (!stance.ankle_rests[side] || !stance.ball_rests[side]) continue;
      up += Rotate(Conjugate(stance.turns[OnSide(role, side)]), kUp);
      heights.push_back(stance.ankles[side].y);
    }
    for (Stance& stance : stances)
      stance.turns[OnSide(role, side)] = stance.turns[OnSide(role, side)] *
                                         RotationBetween(kUp, Normalized(up));
  }
  if (heights.empty())
    return std::ranges::min(
               stances, {},
               [&](const Stance& stance) { return stance.ankles[side].y; })
        .ankles[side]
        .y;
  std::ranges::sort(heights);
  return heights[heights.size() / 4];
}

// Locks each point where it comes to rest, and lets the difference die away
// once it moves.
void PlantFoot(std::span<Stance> stances, int side, Vec3 ball, float seconds) {
  const float kept = 1 - Easing(seconds, 0.08F);
  std::optional<Vec3> ankle_lock, ball_lock;
  Quat last, twist;
  Vec3 shift;
  for (Stance& stance : stances) {
    Quat& turn = stance.turns[OnSide(kFoot, side)];
    Vec3& ankle = stance.ankles[side];
    if (!stance.ankle_rests[side]) ankle_lock.reset();
    if (!stance.ball_rests[side]) ball_lock.reset();
    twist = ankle_lock && ball_lock ? last * Conjugate(turn)
                                    : Slerp({}, twist, kept);
    last = turn = Normalized(twist * turn);
    shift = ball_lock ? *ball_lock - Rotate(turn, ball) - ankle
                      : ankle_lock.value_or(ankle + shift * kept) - ankle;
    ankle += shift;
    if (stance.ankle_rests[side]) ankle_lock = ankle;
    if (stance.ball_rests[side]) ball_lock = ankle + Rotate(turn, ball);
  }
}

// A longer foot than the source's would dip into the floor. One that is not
// locked is lifted, and toes bend.
void KeepAboveFloor(std::span<Stance> stances, int side, const Sole& sole,
                    bool spares_locks) {
  for (Stance& stance : stances) {
    const Quat foot = stance.turns[OnSide(kFoot, side)];
    Vec3& ankle = stance.ankles[side];
    if (!spares_locks || !(stance.ankle_rests[side] || stance.ball_rests[side]))
      ankle.y =
          std::max({ankle.y, -Rotate(foot, sole.heel).y,
                    sole.ball.y - sole.tip.y - Rotate(foot, sole.ball).y});
    Quat& toes = stance.turns[OnSide(kToes, side)];
    const Vec3 bone = Rotate(toes, sole.tip - sole.ball);
    const float ball = ankle.y + Rotate(foot, sole.ball).y,
                length = Length(bone);
    if (ball + bone.y >= 0 || ball >= length || length == 0) continue;
    const Vec3 level = Cross(Rotate(toes, kLeftward), kUp);
    toes = RotationBetween(
               bone / length,
               Normalized(Normalized(level, kForward) *
                              std::sqrt(std::max(length * length - ball * ball,
                                                 0.0F)) -
                          kUp * ball)) *
           toes;
  }
}

// By as much as any frame near by needs for its legs to reach, and smoothly.
void LowerPelvis(std::span<Stance> stances, const Humanoid& target) {
  constexpr int kWindow = 6;
  const auto count = static_cast<int>(stances.size());
  std::vector<float> drops(count);
  for (int frame = 0; frame < count; ++frame) {
    const Stance& stance = stances[frame];
    for (const int side : {kLeft, kRight}) {
      if (!stance.ankle_rests[side] && !stance.ball_rests[side]) continue;
      const Vec3 leg = stance.pelvis +
                       Rotate(stance.turns[kHips], target.socket(side)) -
                       stance.ankles[side];
      const float most = 0.998F * target.leg(side).length(),
                  drop =
                      leg.y - std::sqrt(std::max(
                                  most * most - leg.x * leg.x - leg.z * leg.z,
                                  most * most / 4));
      for (int near = std::max(frame - kWindow, 0);
           near <= std::min(frame + kWindow, count - 1); ++near)
        drops[near] = std::max(drops[near], drop);
    }
  }
  for (int frame = 0; frame < count; ++frame) {
    for (int near = frame - kWindow; near <= frame + kWindow; ++near)
      stances[frame].pelvis.y -=
          drops[std::clamp(near, 0, count - 1)] / (2 * kWindow + 1);
  }
}

}  // namespace

Humanoid MeasureInClip(const RetargetSource& source) {
  Vec3 up;
  return SourceReader(source).Measure(up);
}

ClipKeys Retarget(const RetargetSource& source, const Humanoid& target,
                  const Pose& rest, bool plants_feet) {
  const SourceReader reader(source);
  Vec3 up;
  const Humanoid from = reader.Measure(up);
  std::vector<Stance> stances = reader.Read(from, up);
  const auto seconds = static_cast<float>(reader.TimeOf(1));
  FindRests(stances, from.leg_length(), seconds);
  const float floor =
                  (LevelFoot(stances, kLeft) + LevelFoot(stances, kRight)) / 2,
              scale = target.leg_length() / std::max(from.leg_length(), 1e-9F);
  const auto scaled = [&](Vec3 point) {
    return (point - kUp * floor) * scale + kUp * target.ankle_height();
  };
  for (Stance& stance : stances) {
    stance.pelvis = scaled(stance.pelvis);
    for (Vec3& ankle : stance.ankles) ankle = scaled(ankle);
  }
  for (const int side : {kLeft, kRight}) {
    for (Stance& stance : stances) {
      if (!from.Has(OnSide(kToes, side)))
        stance.turns[OnSide(kToes, side)] = stance.turns[OnSide(kFoot, side)];
    }
    if (!plants_feet) continue;
    KeepAboveFloor(stances, side, target.sole(side), /*spares_locks=*/false);
    PlantFoot(stances, side, target.sole(side).ball, seconds);
    KeepAboveFloor(stances, side, target.sole(side), /*spares_locks=*/true);
  }
  if (plants_feet) LowerPelvis(stances, target);

  std::set<int> moved(target.spine().begin(), target.spine().end());
  moved.insert(target.joints().begin(), target.joints().end());
  moved.erase(kNoJoint);
  PoseRecorder recorder(target.joints()[kHips],
                        std::vector(moved.begin(), moved.end()));
  const std::vector<Affine> placed = Placed(target.skeleton(), rest);
  for (size_t frame = 0; frame < stances.size(); ++frame) {
    auto& [turns, pelvis, ankles, balls, ankle_rests, ball_rests] =
        stances[frame];
    for (const int side : {kLeft, kRight}) {
      const int thigh = OnSide(kUpperLeg, side);
      const Vec3 leg =
          ankles[side] - pelvis - Rotate(turns[kHips], target.socket(side));
      const Vec3 hinge =
          Rotate(turns[thigh], kLeftward) + Rotate(turns[thigh + 1], kLeftward);
      std::ranges::copy(target.leg(side).Toward(leg, Cross(leg, hinge)),
                        &turns[thigh]);
    }
    Pose pose = rest;
    target.SetTorso(pose, placed, pelvis, turns[kHips],
                    turns[from.Has(kChest) ? kChest : kHips]);
    for (int role = kNeck; role < kRoleCount; ++role) {
      if (from.Has(role) || role == kToes || role == OnSide(kToes, kRight))
        target.Set(pose, role, turns[role]);
    }
    recorder.Add(reader.TimeOf(frame), pose);
  }
  return std::move(recorder).Finish();
}

}  // namespace kinema::figure
