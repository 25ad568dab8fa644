#include "core/soft/cloth/strips.h"

#include <algorithm>
#include <deque>
#include <tuple>
#include <utility>

#include "core/soft/structure.h"

namespace kinema::soft {
namespace {

uint32_t ThirdCorner(const Triangle& face, uint32_t a, uint32_t b) {
  return face[0] - a + face[1] - b + face[2];
}

// Faces in a row, each of which keeps the last two points of the one before.
struct Ribbon {
  std::vector<uint32_t> points, faces;
};

class RibbonCutter {
 public:
  RibbonCutter(const std::vector<Triangle>& faces, size_t point_count)
      : faces_(faces), faces_at_(faces, point_count), taken_(faces.size()) {}

  std::span<const uint32_t> FacesAt(uint32_t point) const {
    return faces_at_.At(point);
  }
  bool IsTaken(uint32_t face) const { return taken_[face] != 0; }

  // The longest of the three that run through a face.
  const Ribbon& Take(uint32_t face) {
    best_.faces.clear();
    for (size_t first = 0; first < 3; ++first) {
      const Triangle& corners = faces_[face];
      trial_.points = {corners[first], corners[(first + 1) % 3],
                       corners[(first + 2) % 3]};
      trial_.faces = {face};
      taken_[face] = 1;
      Extend(trial_);
      std::ranges::reverse(trial_.points);
      std::ranges::reverse(trial_.faces);
      Extend(trial_);
      Mark(trial_, 0);
      if (trial_.faces.size() > best_.faces.size()) std::swap(best_, trial_);
    }
    Mark(best_, 1);
    // Ribbons that lie side by side are then cut at the same places.
    if (best_.points.front() > best_.points.back()) {
      std::ranges::reverse(best_.points);
      std::ranges::reverse(best_.faces);
    }
    return best_;
  }

 private:
  void Mark(const Ribbon& ribbon, uint8_t taken) {
    for (const uint32_t face : ribbon.faces) taken_[face] = taken;
  }

  void Extend(Ribbon& ribbon) {
    // It bounds the work of the two trials that are thrown away.
    constexpr size_t kMostFaces = 64 * kFacesInStrip;
    while (ribbon.faces.size() < kMostFaces) {
      uint32_t a = ribbon.points.end()[-2], b = ribbon.points.back();
      if (FacesAt(a).size() > FacesAt(b).size()) std::swap(a, b);
      const std::span<const uint32_t> around = FacesAt(a);
      const auto next = std::ranges::find_if(around, [&](uint32_t face) {
        return !IsTaken(face) && std::ranges::count(faces_[face], b) > 0;
      });
      if (next == around.end()) return;
      taken_[*next] = 1;
      ribbon.faces.push_back(*next);
      ribbon.points.push_back(ThirdCorner(faces_[*next], a, b));
    }
  }

  const std::vector<Triangle>& faces_;
  const Incidence faces_at_;
  std::vector<uint8_t> taken_;
  Ribbon best_, trial_;
};

void CutIntoStrips(const Ribbon& ribbon, std::vector<Strip>& strips) {
  for (size_t first = 0, length = 0; first < ribbon.faces.size();
       first += length) {
    const std::span<const uint32_t> points =
        std::span(ribbon.points).subspan(first);
    const size_t most = std::min(kFacesInStrip, ribbon.faces.size() - first);
    length = 1;
    while (length < most && std::ranges::count(points.first(length + 2),
                                               points[length + 2]) == 0)
      ++length;
    Strip& strip = strips.emplace_back();
    strip.start = kFacesInStrip - length;
    strip.points.fill(points[length + 1]);
    std::copy_n(points.begin(), length + 2, &strip.points[strip.start]);
    std::copy_n(&ribbon.faces[first], length, &strip.faces[strip.start]);
  }
}

// The two faces of each hinge.
std::vector<Edge> HingesOf(const std::vector<Triangle>& faces,
                           std::span<const Edge> edges, size_t point_count) {
  const Incidence faces_at(faces, point_count);
  std::vector<Edge> hinges;
  hinges.reserve(edges.size());
  for (auto [a, b] : edges) {
    if (faces_at.At(a).size() > faces_at.At(b).size()) std::swap(a, b);
    uint32_t last = kNoPoint;
    for (const uint32_t face : faces_at.At(a)) {
      if (std::ranges::count(faces[face], b) == 0) continue;
      if (last != kNoPoint) hinges.push_back({last, face});
      last = face;
    }
  }
  return hinges;
}

class TrefoilPicker {
 public:
  TrefoilPicker(const std::vector<Triangle>& faces, std::vector<Edge> hinges)
      : faces_(faces),
        hinges_(std::move(hinges)),
        hinges_at_(hinges_, faces.size()),
        taken_(hinges_.size()) {}

  std::vector<Trefoil> PickAll() {
    for (uint32_t face = 0; face < faces_.size(); ++face) SpreadFrom(face);
    for (const int least : {2, 1}) {
      for (uint32_t face = 0; face < faces_.size(); ++face) {
        while (CountLeft(face) >= least) Take(face);
      }
    }
    return std::move(trefoils_);
  }

 private:
  uint32_t Across(uint32_t hinge, uint32_t face) const {
    return hinges_[hinge][0] - face + hinges_[hinge][1];
  }

  ptrdiff_t CountLeft(uint32_t face) const {
    return std::ranges::count_if(hinges_at_.At(face), [&](uint32_t hinge) {
      return taken_[hinge] == 0;
    });
  }

  // Every other face of a regular mesh takes three, like the black squares of a
  // chessboard.
  void SpreadFrom(uint32_t seed) {
    for (open_.push_back(seed); !open_.empty(); open_.pop_front()) {
      const uint32_t face = open_.front();
      if (CountLeft(face) < 3) continue;
      Take(face);
      for (const uint32_t hinge : hinges_at_.At(face)) {
        const uint32_t neighbor = Across(hinge, face);
        for (const uint32_t next : hinges_at_.At(neighbor)) {
          if (taken_[next] == 0) open_.push_back(Across(next, neighbor));
        }
      }
    }
  }

  void Take(uint32_t face) {
    const auto [a, b, c] = faces_[face];
    Trefoil trefoil = {a, b, c, c, a, b};
    for (const uint32_t hinge : hinges_at_.At(face)) {
      const Triangle& other = faces_[Across(hinge, face)];
      for (size_t i = 0; i < 3 && taken_[hinge] == 0; ++i) {
        const uint32_t from = trefoil[i], to = trefoil[(i + 1) % 3];
        if (std::ranges::count(other, from) == 0 ||
            std::ranges::count(other, to) == 0)
          continue;
        const uint32_t wing = ThirdCorner(other, from, to),
                       own = trefoil[(i + 2) % 3];
        if (trefoil[3 + i] != own ||
            (wing != own && std::ranges::count(trefoil, wing) > 0))
          break;
        trefoil[3 + i] = wing;
        taken_[hinge] = 1;
      }
    }
    trefoils_.push_back(trefoil);
  }

  const std::vector<Triangle>& faces_;
  const std::vector<Edge> hinges_;
  const Incidence hinges_at_;
  std::vector<uint8_t> taken_;
  std::deque<uint32_t> open_;
  std::vector<Trefoil> trefoils_;
};

}  // namespace

std::vector<Strip> StripsOf(const std::vector<Triangle>& faces,
                            size_t point_count) {
  RibbonCutter cutter(faces, point_count);
  std::vector<Strip> strips;
  for (uint32_t point = 0; point < point_count; ++point) {
    for (const uint32_t face : cutter.FacesAt(point)) {
      if (!cutter.IsTaken(face)) CutIntoStrips(cutter.Take(face), strips);
    }
  }
  // A block takes as long as its longest strip, and a thread should keep to its
  // own points.
  constexpr uint32_t kPointsInRegion = 2048;
  std::ranges::sort(strips, {}, [](const Strip& strip) {
    return std::tuple(strip.points.back() / kPointsInRegion, strip.start,
                      strip.points.back(), strip.faces.back());
  });
  return strips;
}

std::vector<Trefoil> TrefoilsOf(const std::vector<Triangle>& faces,
                                std::span<const Edge> edges,
                                size_t point_count) {
  return TrefoilPicker(faces, HingesOf(faces, edges, point_count)).PickAll();
}

}  // namespace kinema::soft
