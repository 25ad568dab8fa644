#include "core/geometry/cube_cases.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace kinema {
namespace {

using CubeTriangles = std::vector<std::array<CubeEdge, 3>>;
using Chord = std::pair<CubeEdge, CubeEdge>;

CubeEdge EdgeBetween(unsigned a, unsigned b) {
  return {static_cast<uint8_t>(a & b),
          static_cast<uint8_t>(std::countr_zero(a ^ b))};
}

// On each face, a chord cuts off each run of inside corners.
std::vector<Chord> ChordsOfCube(unsigned inside) {
  std::vector<Chord> chords;
  for (unsigned face = 0; face < 6; ++face) {
    const unsigned axis = face / 2, base = (face % 2) << axis;
    const unsigned u = 1U << ((axis + 1) % 3), v = 1U << ((axis + 2) % 3);
    std::array ring = {base, base | u, base | u | v, base | v};
    if (base == 0) std::ranges::reverse(ring);
    const auto is_inside = [&](int i) { return (inside >> ring[i % 4]) & 1; };
    for (int i = 0; i < 4; ++i) {
      if (is_inside(i) != 0 || is_inside(i + 1) == 0) continue;
      int last = i + 1;
      while (is_inside(last + 1) != 0) ++last;
      chords.emplace_back(EdgeBetween(ring[i], ring[(i + 1) % 4]),
                          EdgeBetween(ring[last % 4], ring[(last + 1) % 4]));
    }
  }
  return chords;
}

bool ShareAFace(CubeEdge a, CubeEdge b) {
  const unsigned differing =
      (a.low_corner ^ b.low_corner) | 1U << a.axis | 1U << b.axis;
  return differing != 7;
}

// No diagonal may lie in a face, where the next cube could have the same one.
bool FillLoop(std::span<const CubeEdge> loop, CubeTriangles& triangles) {
  const size_t last = loop.size() - 1, before = triangles.size();
  if (last < 2) return true;
  for (size_t apex = 1; apex < last; ++apex) {
    if ((apex > 1 && ShareAFace(loop[0], loop[apex])) ||
        (apex + 1 < last && ShareAFace(loop[apex], loop[last]))) {
      continue;
    }
    triangles.push_back({loop[0], loop[apex], loop[last]});
    if (FillLoop(loop.first(apex + 1), triangles) &&
        FillLoop(loop.subspan(apex), triangles)) {
      return true;
    }
    triangles.resize(before);
  }
  return false;
}

CubeTriangles DeriveCase(unsigned inside) {
  CubeTriangles triangles;
  std::vector<Chord> chords = ChordsOfCube(inside);
  while (!chords.empty()) {
    std::vector<CubeEdge> loop;
    for (auto chord = chords.begin(); chord != chords.end();) {
      const auto [from, to] = *chord;
      loop.push_back(from);
      chords.erase(chord);
      chord = std::ranges::find(chords, to, &Chord::first);
    }
    FillLoop(loop, triangles);
  }
  return triangles;
}

}  // namespace

const std::vector<std::array<CubeEdge, 3>>& TrianglesOfCube(uint8_t inside) {
  static const auto* const cases = [] {
    auto* all = new std::array<CubeTriangles, 256>;
    for (unsigned i = 0; i < all->size(); ++i) (*all)[i] = DeriveCase(i);
    return all;
  }();
  return (*cases)[inside];
}

}  // namespace kinema
