// The kernels against slow twins: the slopes of the energies that they stand
// for, and a search for the nearest spots.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <set>
#include <vector>

#include "core/base/random.h"
#include "core/geometry/vec3d.h"
#include "core/soft/cloth/cloth_kernels.h"
#include "core/soft/layers/layer_kernels.h"
#include "core/soft/volume/tet_kernels.h"
#include "hwy/targets.h"
#include "tests/core/soft/soft_scene.h"

namespace kinema::test {
namespace {

using soft::PointRow;
using Four = std::array<Vec3d, 4>;

template <typename Check>
void OnEachTarget(const Check& check) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

// A block of elements with four points each, near the corners of a unit
// tetrahedron. The last lanes are spare.
struct LooseElements {
  static constexpr uint8_t kCount = 13;

  LooseElements() {
    Random random(1, 0, 0, 0);
    std::vector<Vec3> positions;
    std::vector<float> masses;
    for (int i = 0; i < 4 * kCount; ++i) {
      positions.push_back((i % 4 == 0 ? Vec3() : Vec3::Axis(i % 4 - 1)) +
                          random.Direction() * 0.2F);
      masses.push_back(1 + random.Uniform());
    }
    points.Load(positions, positions, masses, 1);
    for (uint32_t lane = 0; lane < soft::kWidth; ++lane) {
      for (uint32_t i = 0; i < 4; ++i)
        corners[i].Set(lane, 4 * std::min(lane, kCount - 1U) + i);
    }
  }

  // A weak spring moves each point down the energy's slope, over its mass.
  void ExpectDescent(double spring,
                     const std::function<double(const Four&)>& energy) const {
    for (size_t i = 0; i < points.count; ++i) {
      const auto slope = [&](Vec3d nudge) {
        Four above, below;
        for (size_t j = 0; j < 4; ++j)
          above[j] = below[j] = Vec3d::From(points.origins[i / 4 * 4 + j].xyz);
        above[i % 4] += nudge * 1e-6;
        below[i % 4] += nudge * -1e-6;
        return (energy(above) - energy(below)) / 2e-6;
      };
      const Vec3 force =
          -Vec3d{slope({1, 0, 0}), slope({0, 1, 0}), slope({0, 0, 1})}
               .Rounded();
      EXPECT_TRUE(Near(points.shifts[i].xyz *
                           static_cast<float>(points.origins[i].w / spring),
                       force, 2e-3F))
          << i;
    }
  }

  soft::Points points;
  soft::CornerRows<4> corners;
};

constexpr float kWeak = 1e-5F;

soft::Row Filling(float value) {
  soft::Row row;
  row.fill(value);
  return row;
}

TEST(FaceKernel, DescendsTheEnergyOfItsThreads) {
  OnEachTarget([] {
    LooseElements all;
    // Strips of two faces, in a block whose longest has three.
    soft::CornerRows<soft::kFacesInStrip + 2> corners;
    corners.fill(all.corners[3]);
    std::ranges::copy(all.corners, corners.end() - 4);
    const soft::ThreadRows own = {{Filling(0.9F), Filling(0.4F)},
                                  {Filling(0.1F), Filling(0.5F)}};
    const soft::ThreadRows halved = {{Filling(0.45F), Filling(0.2F)},
                                     {Filling(0.05F), Filling(0.25F)}};
    const std::array<soft::ThreadRows, 3> threads = {{{}, own, halved}};
    const std::array areas = {Filling(0), Filling(2), Filling(1)};
    const std::array<uint32_t, 2> starts = {0, 3};
    std::array<soft::FaceStepRows, 3> step;
    soft::Row3 first_edges;
    const soft::FaceBlocks faces = {
        &LooseElements::kCount, &corners,    starts.data(), threads.data(),
        areas.data(),           step.data(), &first_edges};
    PrepareFaces(faces, {0, 1}, kWeak, 3 * kWeak, all.points);
    RelaxFaces(faces, {0, 1}, all.points.shifts.data());
    const auto energy = [](Vec3d a, Vec3d b, Vec3d c) {
      const Vec3d warp = (b - a) * 0.9 + (c - b) * 0.4;
      const Vec3d weft = (b - a) * 0.1 + (c - b) * 0.5;
      return std::pow(Length(warp) - 1, 2) + std::pow(Length(weft) - 1, 2) +
             3 * std::pow(Dot(warp, weft), 2);
    };
    all.ExpectDescent(kWeak, [&](const Four& p) {
      return energy(p[0], p[1], p[2]) +
             energy(p[1] / 2, p[2] / 2, p[3] / 2) / 2;
    });
  });
}

TEST(HingeKernel, DescendsTheEnergyOfItsAngleOnAnyEdge) {
  for (size_t edge = 0; edge < 3; ++edge) {
    OnEachTarget([&] {
      LooseElements all;
      soft::CornerRows<6> corners;
      for (size_t i = 0; i < 3; ++i) corners[(edge + i) % 3] = all.corners[i];
      for (size_t i = 0; i < 3; ++i)
        corners[3 + i] = i == edge ? all.corners[3] : corners[(i + 2) % 3];
      std::array<soft::HingeRows, 3> rest = {};
      rest[edge] = {Filling(0.5F), Filling(2)};
      RelaxHinges({&LooseElements::kCount, &corners, &rest}, {0, 1}, kWeak, 1,
                  all.points);
      all.ExpectDescent(kWeak, [](const Four& p) {
        const Vec3d axis = p[1] - p[0];
        return std::pow(
            AngleBetween(Cross(axis, p[2] - p[0]), Cross(p[3] - p[0], axis)) -
                0.5,
            2);
      });
    });
  }
}

TEST(TetKernel, DescendsTheCorotatedEnergy) {
  OnEachTarget([] {
    LooseElements all;
    soft::TetRows rest = {.volume = Filling(1)};
    soft::TetStepRows step;
    for (size_t lane = 0; lane < soft::kWidth; ++lane) {
      for (int i = 0; i < 3; ++i) rest.gradients[i].Set(lane, Vec3::Axis(i));
      step.rotation.Set(lane, AxisAngle({0, 1, 0}, 2));
    }
    const soft::TetBlocks tets = {&LooseElements::kCount, &all.corners, &rest,
                                  &step};
    PrepareTets(tets, {0, 1}, all.points);
    for (int i = 0; i < 20; ++i)
      RelaxTets(tets, {0, 1}, 0, 0, all.points.shifts.data());
    RelaxTets(tets, {0, 1}, kWeak, 2 * kWeak, all.points.shifts.data());
    all.ExpectDescent(kWeak, [](const Four& p) {
      const std::array<Vec3d, 3> f = {p[1] - p[0], p[2] - p[0], p[3] - p[0]};
      // Averaging with the inverse transpose converges on the rotation.
      std::array<Vec3d, 3> r = f;
      for (int i = 0; i < 12; ++i) {
        const double volume = Dot(r[0], Cross(r[1], r[2]));
        r = {(r[0] + Cross(r[1], r[2]) / volume) / 2,
             (r[1] + Cross(r[2], r[0]) / volume) / 2,
             (r[2] + Cross(r[0], r[1]) / volume) / 2};
      }
      double energy = std::pow(Dot(f[0], Cross(f[1], f[2])) - 1, 2);
      for (int i = 0; i < 3; ++i) energy += Dot(f[i] - r[i], f[i] - r[i]);
      return energy;
    });
  });
}

TEST(LayerKernels, FindTheNearestSpots) {
  constexpr int kPairs = 45, kSamples = 60;
  Random random(2, 0, 0, 0);
  std::vector<PointRow> at, still(4 * kPairs);
  std::vector<soft::FeaturePair> pairs;
  for (uint32_t i = 0; i < 4 * kPairs; ++i) {
    at.push_back({random.Direction() * random.Uniform()});
    if (i % 4 == 0) pairs.push_back({{i, i + 1, i + 2, i + 3}, 3});
  }
  for (const soft::PairKind kind :
       {soft::PairKind::kPointAndFace, soft::PairKind::kTwoEdges}) {
    std::vector<float> searched(kPairs, kInfinity);
    for (int i = 0; i < kPairs * (kSamples + 1) * (kSamples + 1); ++i) {
      const PointRow* p = &at[4 * (i % kPairs)];
      const int first = i / kPairs % (kSamples + 1),
                second = i / kPairs / (kSamples + 1);
      const float s = static_cast<float>(first) / kSamples,
                  t = static_cast<float>(second) / kSamples;
      const float distance =
          kind == soft::PairKind::kTwoEdges
              ? Distance(Lerp(p[0].xyz, p[1].xyz, s),
                         Lerp(p[2].xyz, p[3].xyz, t))
              : Distance(p[0].xyz,
                         Lerp(p[1].xyz, Lerp(p[2].xyz, p[3].xyz, t), s));
      searched[i % kPairs] = std::min(searched[i % kPairs], distance);
    }
    OnEachTarget([&] {
      std::vector<soft::Press> presses;
      AddPresses(kind, at.data(), still.data(), 0, pairs, presses);
      EXPECT_GT(presses.size(), kPairs - 3);
      for (const soft::Press& press : presses) {
        const float found = press.gap + 3, best = searched[press.points[0] / 4];
        EXPECT_LE(found, best + 1e-5);
        EXPECT_GT(found, best - 0.015);
      }
    });
  }
}

void ExpectEachOnceAndNoTwoTogether(soft::Tiling::Phases phases) {
  std::vector<Triangle> faces = MakeGrid({1, 1}, 40, 30).triangles;
  // A fan gives one point hundreds of elements.
  for (uint32_t i = 1; i < 600; i += 2) faces.push_back({0, i, i + 1});
  std::vector<soft::CornerRows<3>> rows;
  const soft::Tiling tiling(faces, 1200, rows, phases);
  std::multiset<Triangle> solved;
  Crew::Assemble(1, [&](Crew& crew) {
    tiling.Sweep(crew, [&](soft::Run blocks) {
      for (size_t block = blocks.begin; block < blocks.end; ++block) {
        std::set<uint32_t> used;
        for (size_t lane = 0; lane < tiling.counts()[block]; ++lane) {
          const Triangle face = {rows[block][0].Get(lane),
                                 rows[block][1].Get(lane),
                                 rows[block][2].Get(lane)};
          solved.insert(face);
          used.insert(face.begin(), face.end());
        }
        EXPECT_EQ(used.size(), 3 * tiling.counts()[block]);
      }
    });
  });
  EXPECT_EQ(solved, std::multiset<Triangle>(faces.begin(), faces.end()));
}

TEST(Tiling, SolvesEachElementOnceAndNoTwoOnAPointTogether) {
  ExpectEachOnceAndNoTwoTogether(soft::Tiling::Phases::kByPlace);
  ExpectEachOnceAndNoTwoTogether(soft::Tiling::Phases::kByColor);
}

TEST(ThingsThatBend,
     HaveTheSameBitsOnEachTargetWithFusedMultiplyAddAndOnAnyThreads) {
  const auto hash_on = [](int64_t target, int threads) {
    hwy::SetSupportedTargetsForTest(target);
    SoftScene scene(R"(
nodes:
- {name: floor, shape: {plane: {}}, collider: {}}
- {name: ball, position: [0.2, 0.32, 0], shape: {sphere: {radius: 0.1}}, rigid: {mass: 1}}
- {name: jelly, position: [0, 0.1, 0], shape: {box: {size: 0.2}}, soft_body: {spacing: 0.05}}
- {name: sheet, position: [0, 0.21, 0], shape: {grid: {size: 2, resolution: 41}},
   cloth: {self_collision: true, pins: [{vertices: [0]}]}}
- {name: rope, position: [0, 0.23, 0.05], shape: {curve: {points: [[-1, 0, 0], [0, 0, 0]]}}, rope: {}}
- {name: hair, position: [0, 3, 0], shape: {sphere: {}}, hair: {guides: 37, strands: 0}}
- {name: net, position: [0, 5, 0], shape: {box: {}}, spring_network: {gravitation: {}}})");
    ThreadPool(threads).Run([&] { scene.Step(8); });
    hwy::SetSupportedTargetsForTest(0);
    return scene.world().Hash();
  };
  const uint64_t usual = hash_on(0, 1);
  EXPECT_EQ(hash_on(0, 3), usual);
  if ((hwy::SupportedTargets() & HWY_AVX3) != 0) {
    EXPECT_EQ(hash_on(HWY_AVX2, 2), usual);
  }
}

}  // namespace
}  // namespace kinema::test
