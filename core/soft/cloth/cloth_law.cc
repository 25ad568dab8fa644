#include "core/soft/cloth/cloth_law.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/soft/cloth/tearing.h"
#include "core/soft/cloth/weave.h"

namespace kinema::soft {
namespace {

constexpr float kLeastClothRate = 600;
// Cloth bends far more easily than it stretches, so its hinges need a pass only
// once in up to this many substeps.
constexpr int kMostSubstepsInBend = 8;
// Without it, an edge between two pins would be as straight as a ruler.
constexpr float kTetherSlack = 2e-4F;

class ClothLaw final : public Law {
 public:
  ClothLaw(const Cloth& cloth, const Workpiece& work)
      : Law(work),
        cloth_(cloth),
        weave_(static_cast<const Weave&>(work.structure)),
        face_steps_(weave_.threads.size()),
        first_edges_(weave_.face_tiling.block_count()),
        faces_{weave_.face_tiling.counts(), weave_.face_corners.data(),
               weave_.face_starts.data(),   weave_.threads.data(),
               weave_.face_areas.data(),    face_steps_.data(),
               first_edges_.data()},
        hinges_{weave_.hinge_tiling.counts(), weave_.hinge_corners.data(),
                weave_.hinges.data()} {}

  Pace Load(const NodeState& state) override {
    const PropertyValues& values = state.properties;
    stretch_ = values.Get(cloth_.stretch_stiffness);
    shear_ = values.Get(cloth_.shear_stiffness);
    bend_ = values.Get(cloth_.bend_stiffness);
    sail_ = {.rest_areas = weave_.areas.data(),
             .density = cloth_.Density(values),
             .drag = values.Get(cloth_.drag_coefficient),
             .pressure = values.Get(cloth_.pressure) * weave_.facing};
    sail_.lift = cloth_.lift_coefficient ? values.Get(cloth_.lift_coefficient)
                                         : sail_.drag;
    // Its air goes out through the first tear.
    if (cloth_.sealed && points().count > cloth_.points.size())
      sail_.pressure = 0;
    age_ = static_cast<float>(state.pieces.Get<PointState>().age);

    // Gain leaves out all the compliance of a pass up to these rates.
    const float density = sail_.density;
    bend_rate_ = std::sqrt(bend_ * weave_.hinge_quickness / density);
    // At that rate threads come out a tenth too soft, and stretch unevenly.
    // Twice the rate mends both, for cloth whose stretch is meant to be seen.
    const float thread_rate =
        (cloth_.tethered ? 1 : 2) *
        std::sqrt(std::max(stretch_, 2 * shear_) * weave_.thread_quickness /
                  (2 * density));
    const float pressure_rate =
        4 * std::sqrt(std::abs(sail_.pressure) / (density * weave_.mean_edge));
    return {std::max(
        {kLeastClothRate, thread_rate, 1.5F * bend_rate_, pressure_rate})};
  }

  void Prepare(const Timing& timing, Crew& crew) override {
    timing_ = timing;
    const float h = timing.h();
    bend_every_ =
        timing.seeks_rest
            ? 1
            : static_cast<int>(std::clamp(0.5F / (bend_rate_ * h + 1e-9F), 1.0F,
                                          float{kMostSubstepsInBend}));
    if (timing.seeks_rest) sail_.drag = sail_.lift = 0;
    weave_.face_tiling.ForAll(crew, [&](Run blocks) {
      PrepareFaces(faces_, blocks, stretch_ * h * h, shear_ * h * h, points());
    });
    if (!weave_.tethers.empty()) PrepareTethers(crew);
  }

  bool HasQuickPushes() const override { return sail_.pressure != 0; }

  void SetPushes(float time, float seconds, Crew& crew) override {
    if (sail_.drag == 0 && sail_.lift == 0 && sail_.pressure == 0) {
      return Law::SetPushes(time, seconds, crew);
    }
    areas_.resize(points().shifts.size());
    points().ForBlocks(crew, [&](Run blocks) {
      std::fill_n(&areas_[blocks.begin * kWidth],
                  (blocks.end - blocks.begin) * kWidth, PointRow());
    });
    weave_.face_tiling.Sweep(crew, [&](Run blocks) {
      AddAreas(faces_, blocks, points().shifts.data(), areas_.data());
    });
    Sail sail = sail_;
    sail.areas = areas_.data();
    if (cloth_.sealed) sail.pressure *= Compression();
    SetPushesOn(sail, time, seconds, crew);
  }

  void Relax(int substep, Crew& crew) override {
    PointRow* shifts = points().shifts.data();
    if (bend_ > 0 && substep % bend_every_ == 0) {
      const auto count =
          static_cast<float>(std::min(bend_every_, timing_.substeps - substep));
      const float span = count * timing_.h();
      weave_.hinge_tiling.Sweep(crew, [&](Run blocks) {
        RelaxHinges(hinges_, blocks, bend_ * span * span, 1 / count, points());
      });
    }
    weave_.face_tiling.Sweep(
        crew, [&](Run blocks) { RelaxFaces(faces_, blocks, shifts); });
    Sew(substep);
  }

  void Store(NodeState& state) override {
    if (!cloth_.tear_strain) return;
    Tear(cloth_, weave_, state.properties.Get(cloth_.tear_strain), state);
  }

 private:
  // A tether pulls on nothing, so it runs only to a point that is fixed.
  void PrepareTethers(Crew& crew) {
    Points& all = points();
    all.tether_count = weave_.tether_count;
    all.tethers.resize(all.block_count() * all.tether_count);
    bool moving = false;
    for (const Pin& pin : cloth_.pins) {
      for (const uint32_t point : pin.points)
        moving |= all.Velocity(point) != Vec3();
    }
    all.tether_travels.resize(moving ? all.tethers.size() : 0);
    all.ForBlocks(crew, [&](Run blocks) {
      for (size_t i = blocks.begin * kWidth; i < blocks.end * kWidth; ++i) {
        for (size_t k = 0; k < all.tether_count; ++k) {
          const size_t row = i / kWidth * all.tether_count + k;
          TetherRows& rows = all.tethers[row];
          const auto [to, length] =
              all.shifts[i].w > 0 ? weave_.tethers[i][k] : Tether();
          const bool holds = to != kNoPoint && all.shifts[to].w == 0;
          rows.length[i % kWidth] =
              holds ? length * (1 + kTetherSlack) : TetherRows::kEndless;
          rows.offset.Set(
              i % kWidth,
              holds ? all.origins[i].xyz - all.origins[to].xyz : Vec3());
          if (!moving) continue;
          all.tether_travels[row].Set(
              i % kWidth, holds ? all.Velocity(to) * timing_.seconds : Vec3());
        }
      }
    });
  }

  // By Boyle's law, for the pressure above that of the air.
  float Compression() const {
    constexpr float kMostCompression = 16;
    const Vec3 origin = points().Position(0);
    double volume = 0;
    for (size_t i = 0; i < points().count; ++i) {
      volume += Dot(points().Position(i) - origin, areas_[i].xyz) / 3;
    }
    return 1 / std::max(static_cast<float>(volume) / weave_.volume,
                        1 / kMostCompression);
  }

  // Each stitch closes by the share of its remaining time that has passed.
  void Sew(int substep) {
    const float passed = timing_.h() * static_cast<float>(substep + 1);
    Points& all = points();
    for (const auto& [ends, seconds] : cloth_.stitches) {
      PointRow &a = all.shifts[ends[0]], &b = all.shifts[ends[1]];
      const Vec3 start = all.origins[ends[1]].xyz - all.origins[ends[0]].xyz;
      const Vec3 apart = start + (b.xyz - a.xyz);
      const float allowed =
          Length(start) *
          (1 - passed / std::max(seconds - age_, timing_.seconds));
      if (Length(apart) <= std::max(allowed, 0.0F) || a.w + b.w == 0) continue;
      const Vec3 push = apart * ((1 - allowed / Length(apart)) / (a.w + b.w));
      a.xyz += push * a.w;
      b.xyz -= push * b.w;
    }
  }

  const Cloth& cloth_;
  const Weave& weave_;
  std::vector<FaceStepRows> face_steps_;
  std::vector<Row3> first_edges_;
  const FaceBlocks faces_;
  const HingeBlocks hinges_;
  std::vector<PointRow> areas_;

  Timing timing_;
  float stretch_ = 0, shear_ = 0, bend_ = 0, bend_rate_ = 0, age_ = 0;
  int bend_every_ = 1;
  Sail sail_;
};

}  // namespace

std::unique_ptr<Law> MakeClothLaw(const Cloth& cloth, const Workpiece& work) {
  return std::make_unique<ClothLaw>(cloth, work);
}

}  // namespace kinema::soft
