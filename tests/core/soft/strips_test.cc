#include "core/soft/cloth/strips.h"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "core/soft/structure.h"
#include "gtest/gtest.h"

namespace kinema::test {
namespace {

constexpr uint32_t kStripPoints = 630;

// A grid, a tetrahedron, a fan that closes, and three faces on one edge.
std::vector<Triangle> AwkwardFaces() {
  std::vector<Triangle> faces = MakeGrid({1, 1}, 30, 20).triangles;
  faces.insert(faces.end(), {{600, 601, 602},
                             {600, 603, 601},
                             {601, 603, 602},
                             {600, 602, 603},
                             {604, 605, 606},
                             {604, 605, 607},
                             {605, 604, 608}});
  for (uint32_t i = 0; i < 20; ++i)
    faces.push_back({609, 610 + i, 610 + (i + 1) % 20});
  return faces;
}

TEST(Strips, HoldEachFaceOnceAndNoPointTwice) {
  const std::vector<Triangle> faces = AwkwardFaces();
  std::vector<int> uses(faces.size());
  for (const soft::Strip& strip : soft::StripsOf(faces, kStripPoints)) {
    const auto own = std::span(strip.points).subspan(strip.start);
    EXPECT_EQ(std::set(own.begin(), own.end()).size(), own.size());
    EXPECT_EQ(std::ranges::count(strip.points, own.back()), strip.start + 1);
    for (size_t i = strip.start; i < soft::kFacesInStrip; ++i) {
      ++uses[strip.faces[i]];
      EXPECT_TRUE(std::ranges::is_permutation(
          faces[strip.faces[i]], std::span(strip.points).subspan(i, 3)));
    }
  }
  EXPECT_EQ(uses, std::vector(faces.size(), 1));
}

TEST(Trefoils, HoldEachHingeOnceAndNoPointTwice) {
  const std::vector<Triangle> faces = AwkwardFaces();
  const std::vector<soft::Edge> edges = soft::EdgesOf(faces);
  using Hinge = std::array<std::set<uint32_t>, 2>;
  std::multiset<Hinge> expected, found;
  for (const auto [a, b] : edges) {
    std::vector<uint32_t> wings;
    for (const Triangle& face : faces) {
      std::set<uint32_t> rest(face.begin(), face.end());
      if (rest.erase(a) + rest.erase(b) == 2) wings.push_back(*rest.begin());
    }
    for (size_t i = 1; i < wings.size(); ++i)
      expected.insert(Hinge{{{a, b}, {wings[i - 1], wings[i]}}});
  }
  for (const soft::Trefoil& trefoil :
       soft::TrefoilsOf(faces, edges, kStripPoints)) {
    for (size_t i = 0; i < 3; ++i) {
      const uint32_t own = trefoil[(i + 2) % 3], wing = trefoil[3 + i];
      if (wing == own) continue;
      EXPECT_EQ(std::ranges::count(trefoil, wing), 1);
      found.insert(Hinge{{{trefoil[i], trefoil[(i + 1) % 3]}, {own, wing}}});
    }
  }
  EXPECT_EQ(found, expected);
}

}  // namespace
}  // namespace kinema::test
