#include "core/agents/figure.h"

#include <algorithm>
#include <cmath>

#include "core/agents/agents.h"
#include "core/base/random.h"
#include "core/geometry/mesh.h"
#include "core/rig/pose_blending.h"

namespace kinema::agents {
namespace {

// Shared poses are at these steps of a cycle, and of half the slowest gait's
// speed.
constexpr uint32_t kSharedPhases = 12, kSharedSpeeds = 7;

struct Stance {
  double speed = 0, phase = 0, seconds = 0;
};

// The phases that are shared drift at their gait's own cadence, so that each
// agent's limbs move smoothly and only now and then skip to the next.
std::vector<Stance> ShareStances(const Gaits& gaits, double time,
                                 std::span<const Stance> own,
                                 std::span<uint32_t> poses) {
  const double unit = gaits.slowest_moving().speed / 2;
  std::vector<Stance> shared;
  std::array<uint32_t, size_t{kSharedPhases} * kSharedSpeeds> numbers;
  numbers.fill(UINT32_MAX);
  std::array<double, kSharedSpeeds> drifts;
  for (uint32_t level = 0; level < kSharedSpeeds; ++level)
    drifts[level] = std::fmod(time * gaits.CadenceAt(level * unit), 1);
  for (size_t i = 0; i < own.size(); ++i) {
    const auto level = static_cast<uint32_t>(
        std::min(own[i].speed / unit + 0.6, kSharedSpeeds - 1.0));
    // One who stands has no phase to keep up with.
    const double lead =
        level == 0 ? own[i].seconds - time : own[i].phase - drifts[level] + 1;
    const auto step = static_cast<uint32_t>(std::lround(lead * kSharedPhases)) %
                      kSharedPhases;
    uint32_t& number = numbers[level * kSharedPhases + step];
    if (number == UINT32_MAX) {
      number = static_cast<uint32_t>(shared.size());
      shared.push_back(
          {level * unit,
           drifts[level] + static_cast<double>(step) / kSharedPhases,
           time + step});
    }
    poses[i] = number;
  }
  return shared;
}

std::span<const Affine> PoseJoints(const Figure::Character& character,
                                   std::span<const Stance> stances,
                                   Arena& arena) {
  const size_t count = character.rig->skeleton.size();
  const std::span<Affine> joints =
      arena.Allocate<Affine>(count * stances.size());
  KinematicsScratch scratch;
  Pose pose, faster;
  for (size_t i = 0; i < stances.size(); ++i) {
    pose = character.rest;
    if (character.gaits) {
      const auto [speed, phase, seconds] = stances[i];
      const Gaits::Pair pair = character.gaits->PairAt(speed);
      pair.slower.cycle.Show(pair.slower.TimeAt(phase, seconds), pose);
      faster = character.rest;
      pair.faster.cycle.Show(pair.faster.TimeAt(phase, seconds), faster);
      BlendPose(faster, static_cast<float>(pair.share), {}, pose);
    }
    const std::span<Affine> own = joints.subspan(i * count, count);
    if (!PlaceJoints(character.hierarchy, pose, scratch, own))
      std::ranges::fill(own, Affine());
  }
  return joints;
}

SkeletonDrawable DrawCharacters(const Agents& agents, const NodeView& view,
                                Arena& arena, Instances& instances) {
  const Figure::Character& character = *agents.figure.character;
  const auto& troop = view.state.pieces.Get<Troop>();
  const double time = view.model.TimeAt(view.step);
  const std::span<uint32_t> poses =
      arena.Allocate<uint32_t>(instances.ids.size());
  std::vector<Stance> stances;
  for (const uint32_t id : instances.ids) {
    poses[stances.size()] =
        character.gaits ? static_cast<uint32_t>(stances.size()) : 0;
    stances.push_back({Length(troop.velocities[id]), troop.phases[id],
                       time + 0.618 * (id % 1000)});
  }
  const bool detailed = agents.capacity <= character.detailed_count ||
                        stances.size() <= character.detailed_count / 2;
  if (!character.gaits || stances.empty()) {
    stances.resize(1);
  } else if (!detailed) {
    stances = ShareStances(*character.gaits, time, stances, poses);
  }
  instances.poses = poses;
  return {.rig = detailed ? character.rig : character.coarse_rig,
          .joints = PoseJoints(character, stances, arena),
          .morph_weights = character.rig->rest_morphs};
}

}  // namespace

float Figure::PhaseAfter(float phase, float speed, float seconds) const {
  if (!character || !character->gaits) return phase;
  const double cycles = phase + character->gaits->CadenceAt(speed) * seconds;
  return static_cast<float>(cycles - std::floor(cycles));
}

Mesh MakePawn(float radius, float height) {
  constexpr uint32_t kSides = 8;
  // From the feet to the crown: a share of the radius at a share of the height.
  constexpr std::array<Vec2, 7> kOutline = {{{0, 0},
                                             {0.65F, 0},
                                             {1, 0.74F},
                                             {0.3F, 0.84F},
                                             {0.58F, 0.9F},
                                             {0.42F, 0.98F},
                                             {0, 1}}};
  Mesh mesh;
  for (uint32_t ring = 0; ring < kOutline.size(); ++ring) {
    for (uint32_t side = 0; side < kSides; ++side) {
      const float angle = 2 * kPi * static_cast<float>(side) / kSides,
                  out = kOutline[ring].x * radius;
      const float depth = ring == 4 && side == 0 ? 1.6F : ring < 3 ? 0.7F : 1;
      mesh.positions.push_back({out * std::sin(angle),
                                kOutline[ring].y * height,
                                depth * out * std::cos(angle)});
      if (ring == 0) continue;
      const uint32_t a = ring * kSides + side,
                     b = ring * kSides + (side + 1) % kSides;
      if (ring > 1) mesh.triangles.push_back({a - kSides, b - kSides, b});
      if (ring + 1 < kOutline.size())
        mesh.triangles.push_back({a - kSides, b, a});
    }
  }
  return mesh;
}

Mesh MakeDart(float radius) {
  Mesh mesh = {
      .positions = {{0, 0, 1.6F},
                    {1.6F, 0.15F, -1},
                    {-1.6F, 0.15F, -1},
                    {0, 0.3F, -0.5F},
                    {0, -0.4F, -0.6F}},
      .triangles = {
          {0, 1, 3}, {0, 3, 2}, {0, 4, 1}, {0, 2, 4}, {1, 4, 3}, {2, 3, 4}}};
  for (Vec3& position : mesh.positions) position *= radius;
  return mesh;
}

void Draw(const Agents& agents, const NodeView& view,
          std::span<const uint32_t> ids, Arena& arena, NodeFrame& frame) {
  const Figure& figure = agents.figure;
  const auto& troop = view.state.pieces.Get<Troop>();
  const auto positions = arena.Allocate<Vec3>(ids.size()),
             scales = arena.Allocate<Vec3>(ids.size());
  const auto rotations = arena.Allocate<Quat>(ids.size());
  const auto colors = arena.Allocate<ColorBytes>(ids.size());
  for (size_t i = 0; i < ids.size(); ++i) {
    const uint32_t id = ids[i];
    Random random = LotOf(view.model, view.node, Lot::kLook, id);
    positions[i] = troop.positions[id];
    rotations[i] = OrientationOf(troop, id);
    scales[i] = Vec3{1, 1 + figure.height_variation * random.Signed(), 1} *
                troop.sizes[id];
    const Color own = figure.colors[random.Bits() % figure.colors.size()];
    colors[i] = ToBytes(
        agents.mind
            ? agents.mind->ColorOf(view.state.pieces.Get<Thoughts>(), id)
                  .value_or(own)
            : own);
  }
  Drawable drawable = {.kind = MeshDrawable{figure.mesh}};
  Instances& instances = drawable.instances.emplace(
      Instances{positions, rotations, scales, colors, ids});
  const bool plain =
      !figure.character || ids.size() > figure.character->max_count;
  if (!plain) drawable.kind = DrawCharacters(agents, view, arena, instances);
  if (view.node.material->IsChosen(view.state.properties)) {
    drawable.material = view.node.material->At(view.state.properties);
  } else if (plain) {
    drawable.material = Material{.color = {1, 1, 1, 1}};
  }
  frame.drawables.push_back(std::move(drawable));
}

}  // namespace kinema::agents
