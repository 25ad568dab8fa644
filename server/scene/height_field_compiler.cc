#include "server/scene/height_field_compiler.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/geometry/height_field.h"
#include "core/motion/formula.h"
#include "server/formats/pixels.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

constexpr uint32_t kFormulaResolution = 64;
constexpr double kHighest = 1e9;
// While it is decoded, at four channels of 16 bits.
constexpr uint64_t kBytesPerPixel = 20;
// Characters times vertices, which keeps a formula to a few seconds.
constexpr double kMostFormulaWork = 1e9;

// The grid that is raised.
struct Lattice {
  Vec2 size = {1, 1};
  uint32_t columns = 0, rows = 0;

  size_t count() const { return size_t{columns} * rows; }
};

absl::StatusOr<Lattice> ReadLattice(const v1::HeightField& source,
                                    uint32_t columns, uint32_t rows,
                                    CompileContext& context) {
  ValueReader read;
  Lattice lattice = {.columns = columns, .rows = rows};
  if (source.has_size()) {
    lattice.size = {read.Number("size.x", source.size().x(), kPositive),
                    read.Number("size.z", source.size().z(), kPositive)};
  }
  if (source.has_resolution()) {
    lattice.columns = source.resolution().x();
    lattice.rows = source.resolution().z();
    read.Number("resolution.x", lattice.columns, {.min = 2});
    read.Number("resolution.z", lattice.rows, {.min = 2});
  }
  read.Fail("resolution", context.Reserve(static_cast<double>(lattice.count()),
                                          kBytesPerVertex, "vertices"));
  KINEMA_RETURN_IF_ERROR(read.status());
  return lattice;
}

// `height_at(index, u, v)` takes shares of the way along X and along Z. Errors
// lie in `field`.
template <typename HeightAt>
SurfaceOr Raise(const v1::HeightField& source, const Lattice& lattice,
                std::string_view field, const HeightAt& height_at) {
  ValueReader read;
  const double factor = source.has_height() ? source.height() : 1;
  read.Number("height", factor);
  KINEMA_RETURN_IF_ERROR(read.status());
  std::vector<float> heights;
  heights.reserve(lattice.count());
  for (uint32_t row = 0; row < lattice.rows; ++row) {
    for (uint32_t column = 0; column < lattice.columns; ++column) {
      const double u = column / (lattice.columns - 1.0);
      const double v = row / (lattice.rows - 1.0);
      const double height = factor * height_at(heights.size(), u, v);
      if (!(std::abs(height) <= kHighest)) {
        return InField(
            field, Invalid("the height at x = {:g}, z = {:g} is {:g}; it must "
                           "be finite, and at most {:g} in size",
                           (u - 0.5) * lattice.size.x,
                           (v - 0.5) * lattice.size.y, height, kHighest));
      }
      heights.push_back(static_cast<float>(height));
    }
  }
  return MakeSurface(
      MakeHeightField(lattice.size, lattice.columns, lattice.rows, heights),
      SurfaceKind::kHeightField);
}

SurfaceOr FromList(const v1::HeightField& source, CompileContext& context) {
  const size_t count = source.heights_size();
  const auto side = static_cast<uint32_t>(std::lround(std::sqrt(count)));
  if (!source.has_resolution() && (side < 2 || size_t{side} * side != count)) {
    return InField("heights",
                   Invalid("{} cannot fill a square of 2 by 2 or more; give a "
                           "`resolution` for any other grid",
                           count));
  }
  KINEMA_ASSIGN_OR_RETURN(const Lattice lattice,
                          ReadLattice(source, side, side, context));
  if (lattice.count() != count) {
    return InField(
        "heights",
        Invalid("a resolution of {} by {} needs {}, not {}", lattice.columns,
                lattice.rows, lattice.count(), count));
  }
  return Raise(source, lattice, "heights",
               [&](size_t index, double /*u*/, double /*v*/) {
                 return source.heights(static_cast<int>(index));
               });
}

SurfaceOr FromImage(const v1::HeightField& source, CompileContext& context) {
  KINEMA_ASSIGN_OR_RETURN(
      const auto file,
      InField("image", context.assets().Image(source.image())));
  const auto [width, height] = formats::SizeOf(*file);
  KINEMA_ASSIGN_OR_RETURN(
      const Lattice lattice,
      ReadLattice(source, std::max(width, 2U), std::max(height, 2U), context));
  KINEMA_RETURN_IF_ERROR(
      InField("image", context.Reserve(static_cast<double>(width) * height,
                                       kBytesPerPixel, "pixels")));
  KINEMA_ASSIGN_OR_RETURN(const formats::GreyImage image,
                          InField("image", formats::DecodeGrey(*file)));
  return Raise(
      source, lattice, "image",
      [&](size_t /*index*/, double u, double v) { return image.Sample(u, v); });
}

SurfaceOr FromFormula(const v1::HeightField& source, CompileContext& context) {
  KINEMA_ASSIGN_OR_RETURN(
      Formula formula,
      InField("formula", Formula::Parse(source.formula(), {"x", "z"})));
  if (formula.width() != 1) {
    return InField("formula",
                   Invalid("must be one expression, not {}", formula.width()));
  }
  KINEMA_ASSIGN_OR_RETURN(
      const Lattice lattice,
      ReadLattice(source, kFormulaResolution, kFormulaResolution, context));
  const auto length = static_cast<double>(source.formula().size());
  if (static_cast<double>(lattice.count()) * length > kMostFormulaWork) {
    return InField("resolution",
                   TooLarge("a formula of {} characters can raise at most "
                            "{:.0f} vertices, not {}",
                            length, std::floor(kMostFormulaWork / length),
                            lattice.count()));
  }
  return Raise(source, lattice, "formula",
               [&](size_t /*index*/, double u, double v) {
                 return formula.At((u - 0.5) * lattice.size.x,
                                   (v - 0.5) * lattice.size.y)[0];
               });
}

}  // namespace

SurfaceOr CompileHeightField(const v1::HeightField& source,
                             CompileContext& context) {
  const std::array given = {!source.heights().empty(), !source.image().empty(),
                            !source.formula().empty()};
  if (std::ranges::count(given, true) != 1) {
    return Invalid("takes one of heights, image and formula");
  }
  if (given[0]) return FromList(source, context);
  return given[1] ? FromImage(source, context) : FromFormula(source, context);
}

}  // namespace kinema::scene
