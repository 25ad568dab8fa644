#include "core/deform/image/image_morph.h"

#include <algorithm>
#include <utility>

namespace kinema::deform {
namespace {

// A cubic through knots that rises wherever they do. Fritsch and Butland, 1984.
class RisingSpline {
 public:
  // Knots that do not come after the one before are left out.
  void Add(float x, float y) {
    if (knots_.empty() || x > knots_.back().x) knots_.push_back({x, y});
  }

  float At(float x) const {
    if (knots_.size() < 2) return knots_[0].y;
    const size_t i =
        std::clamp<size_t>(
            std::ranges::upper_bound(knots_, x, {}, &Vec2::x) - knots_.begin(),
            1, knots_.size() - 1) -
        1;
    const float width = knots_[i + 1].x - knots_[i].x,
                t = (x - knots_[i].x) / width;
    return Lerp(knots_[i].y, knots_[i + 1].y, t * t * (3 - 2 * t)) +
           (SlopeAt(i) * (1 - t) - SlopeAt(i + 1) * t) * (t * (1 - t) * width);
  }

 private:
  float SlopeAt(size_t i) const {
    const auto chord = [&](size_t k) {
      return (knots_[k + 1].y - knots_[k].y) / (knots_[k + 1].x - knots_[k].x);
    };
    const float before = chord(std::max<size_t>(i, 1) - 1),
                after = chord(std::min(i, knots_.size() - 2));
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
  }

  std::vector<Vec2> knots_;
};

// A grid with its border, in pixels, by row and column.
using WarpGrid = std::vector<std::vector<Vec2>>;

WarpGrid WithBorder(std::span<const Vec2> inner, size_t columns,
                    const Pixels& image) {
  const size_t rows = inner.size() / columns;
  WarpGrid grid(rows + 2, std::vector<Vec2>(columns + 2));
  for (size_t j = 0; j < rows + 2; ++j) {
    for (size_t i = 0; i < columns + 2; ++i) {
      Vec2& point = grid[j][i] =
          inner[(std::clamp<size_t>(j, 1, rows) - 1) * columns +
                std::clamp<size_t>(i, 1, columns) - 1];
      if (i == 0 || i > columns)
        point.x = i == 0 ? 0 : static_cast<float>(image.width);
      if (j == 0 || j > rows)
        point.y = j == 0 ? 0 : static_cast<float>(image.height);
    }
  }
  return grid;
}

// Moves the pixels within each row, or each column, from where the lines of one
// grid cross it to where those of the other do.
Pixels WarpPass(const Pixels& image, const WarpGrid& from, const WarpGrid& to,
                bool in_rows) {
  const size_t lines = in_rows ? from[0].size() : from.size(),
               knots = in_rows ? from.size() : from[0].size();
  std::vector<std::array<RisingSpline, 2>> crossings(lines);
  for (size_t line = 0; line < lines; ++line) {
    for (size_t k = 0; k < 2 * knots; ++k) {
      const WarpGrid& grid = k < knots ? from : to;
      const Vec2 point =
          in_rows ? grid[k % knots][line] : grid[line][k % knots];
      crossings[line][k / knots].Add(in_rows ? point.y : point.x,
                                     in_rows ? point.x : point.y);
    }
  }
  Pixels warped(image.width, image.height);
  ForEachIndex(in_rows ? image.height : image.width, 16, [&](size_t scan) {
    const float middle = static_cast<float>(scan) + 0.5F;
    RisingSpline source;
    for (const auto& [was, is] : crossings)
      source.Add(is.At(middle), was.At(middle));
    for (int i = 0; i < (in_rows ? image.width : image.height); ++i) {
      const float place = source.At(static_cast<float>(i) + 0.5F);
      if (in_rows)
        warped.at(i, static_cast<int>(scan)) = image.Sample(place, middle);
      if (!in_rows)
        warped.at(static_cast<int>(scan), i) = image.Sample(middle, place);
    }
  });
  return warped;
}

// Smythe's two passes, as in Wolberg, "Digital Image Warping", 1990.
Pixels WarpByGrid(const Pixels& image, const WarpGrid& from,
                  const WarpGrid& to) {
  WarpGrid halfway = from;
  for (size_t j = 0; j < from.size(); ++j) {
    for (size_t i = 0; i < from[j].size(); ++i) halfway[j][i].x = to[j][i].x;
  }
  return WarpPass(WarpPass(image, from, halfway, /*in_rows=*/true), halfway, to,
                  /*in_rows=*/false);
}

// Beier and Neely, "Feature-Based Image Metamorphosis", 1992.
Pixels WarpByLines(const Pixels& image, std::span<const Vec2> from,
                   std::span<const Vec2> to) {
  constexpr float kNearness = 0.5F;
  const auto flat = [](Vec2 point) { return Vec3{point.x, point.y, 0}; };
  const auto left_of = [](Vec3 way) {
    return Normalized(Vec3{-way.y, way.x, 0});
  };
  struct Line {
    Vec3 start, way, side, old_start, old_way, old_side;
    float length = 0;
  };
  std::vector<Line> lines;
  for (size_t i = 0; i < from.size(); i += 2) {
    const Vec3 way = flat(to[i + 1]) - flat(to[i]),
               old_way = flat(from[i + 1]) - flat(from[i]);
    if (Length(way) > 1e-3F)
      lines.push_back({flat(to[i]), way, left_of(way), flat(from[i]), old_way,
                       left_of(old_way), Length(way)});
  }
  if (lines.empty()) return image;
  Pixels warped(image.width, image.height);
  ForEachIndex(warped.all.size(), kPointsInChunk, [&](size_t index) {
    const size_t row = index / image.width;
    const Vec3 point = {static_cast<float>(index % image.width) + 0.5F,
                        static_cast<float>(row) + 0.5F, 0};
    Vec3 sum;
    float weights = 0;
    for (const Line& line : lines) {
      const float along = Dot(point - line.start, line.way) /
                          (line.length * line.length),
                  aside = Dot(point - line.start, line.side);
      const float distance =
          kNearness +
          Distance(point,
                   line.start + line.way * std::clamp(along, 0.0F, 1.0F));
      const float weight = line.length / (distance * distance);
      sum += (line.old_start + line.old_way * along + line.old_side * aside -
              point) *
             weight;
      weights += weight;
    }
    warped.all[index] =
        image.Sample(point.x + sum.x / weights, point.y + sum.y / weights);
  });
  return warped;
}

}  // namespace

Pixels ImageMorph::Between(const Pixels& start, const Inputs& inputs) const {
  const float share = inputs[amount];
  if (share <= 0 || share >= 1) return share <= 0 ? start : target;
  const auto places = [&](float part) {
    std::vector<Vec2> all;
    all.reserve(points.size());
    for (const auto& [from, to] : points) {
      all.push_back({Lerp(inputs[from].x, inputs[to].x, part) *
                         static_cast<float>(start.width),
                     Lerp(inputs[from].y, inputs[to].y, part) *
                         static_cast<float>(start.height)});
    }
    return all;
  };
  const auto warp = [&](const Pixels& image, float end) {
    return columns == 0
               ? WarpByLines(image, places(end), places(share))
               : WarpByGrid(image, WithBorder(places(end), columns, image),
                            WithBorder(places(share), columns, image));
  };
  Pixels mixed = warp(start, 0);
  std::ranges::transform(
      mixed.all, warp(target, 1).all, mixed.all.begin(),
      [&](const Pixel& a, const Pixel& b) { return Mix(a, b, share); });
  return mixed;
}

}  // namespace kinema::deform
