#include <algorithm>
#include <cmath>

#include "core/deform/image/picture.h"
#include "server/formats/pixels.h"
#include "server/scene/deformer_compiler.h"
#include "server/scene/reshaping_compiler.h"

namespace kinema::scene {
namespace {

absl::StatusOr<deform::Pixels> ReadPixels(const std::string& file,
                                          CompileContext& context) {
  constexpr uint64_t kBytesPerFilePixel = 24;
  if (file.empty()) return Invalid("needs a PNG or JPEG file");
  KINEMA_ASSIGN_OR_RETURN(const auto image, context.assets().Image(file));
  const auto [width, height] = formats::SizeOf(*image);
  KINEMA_RETURN_IF_ERROR(context.Reserve(static_cast<double>(width) * height,
                                         kBytesPerFilePixel, "pixels"));
  KINEMA_ASSIGN_OR_RETURN(const std::vector<uint8_t> bytes,
                          formats::DecodeColor(*image));
  return deform::Pixels(static_cast<int>(width), static_cast<int>(height),
                        bytes);
}

// Its points must lie within the image, to the right of those before and below
// those above.
void CheckWarpGrid(DeformReader& read, const v1::ImageMorph& given,
                   int columns) {
  for (int i = 0; i < 2 * given.grid_size(); ++i) {
    const int index = i / 2;
    const auto point = [&](int k) {
      return i % 2 == 0 ? given.grid(k).from() : given.grid(k).to();
    };
    const v1::Vec2 here = point(index);
    if (here.x() > (index % columns == 0 ? 0 : point(index - 1).x()) &&
        here.y() > (index < columns ? 0 : point(index - columns).y()) &&
        std::max(here.x(), here.y()) < 1)
      continue;
    read.values().Fail(
        JoinPath(Indexed("image.morph.grid", index),
                 i % 2 == 0 ? "from" : "to"),
        Invalid(
            "folds the grid: it must lie within the image, right of the point "
            "before it and below the one above; `lines` may lie anyhow"));
  }
}

deform::ImageMorph ReadImageMorph(DeformReader& read,
                                  const v1::ImageMorph& given,
                                  const deform::Pixels& start) {
  constexpr int kMostPoints = 1024, kMostLines = 256;
  deform::ImageMorph morph = {
      .amount = read.Number("image.morph.amount", given.amount(), kZeroToOne)};
  const deform::Pixels target =
      read.Take("image.morph.to", ReadPixels(given.to(), read.context()));
  if (given.grid_size() > kMostPoints || given.lines_size() > kMostLines ||
      (!given.grid().empty() && !given.lines().empty()))
    read.values().Fail(
        "image.morph",
        Invalid("takes either a grid of up to {} points, or up to {} lines",
                kMostPoints, kMostLines));
  if (!read.ok()) return morph;
  morph.target = target.Resized(start.width, start.height);
  const auto add = [&](const std::string& path, const v1::ImageMatch& match) {
    const auto place = [&](const std::string& field, const v1::Vec2& point) {
      constexpr Range kNearby = {-10, 10};
      return read.table().Add(
          field,
          Vec2{read.values().Number(field + ".x", point.x(), kNearby),
               read.values().Number(field + ".y", point.y(), kNearby)},
          kNearby);
    };
    morph.points.push_back(
        {place(path + ".from", match.from()), place(path + ".to", match.to())});
  };
  for (int i = 0; i < given.lines_size(); ++i) {
    add(Indexed("image.morph.lines", i) + ".start", given.lines(i).start());
    add(Indexed("image.morph.lines", i) + ".end", given.lines(i).end());
  }
  if (given.grid().empty()) return morph;
  morph.columns =
      given.has_columns()
          ? read.Count("image.morph.columns", given.columns(), 1, kMostPoints)
          : static_cast<int>(std::lround(std::sqrt(given.grid_size())));
  if (given.grid_size() % morph.columns != 0)
    read.values().Fail("image.morph.columns",
                       Invalid("{} points do not fill rows of {}",
                               given.grid_size(), morph.columns));
  CheckWarpGrid(read, given, morph.columns);
  for (int i = 0; i < given.grid_size(); ++i)
    add(Indexed("image.morph.grid", i), given.grid(i));
  return morph;
}

}  // namespace

absl::Status CompileImage(const v1::Node& source, CompileContext& context,
                          Node& node) {
  constexpr uint64_t kBytesPerShownPixel = 120;
  if (!source.has_image()) return absl::OkStatus();
  const v1::Image& given = source.image();
  DeformReader read(context, node);
  const deform::Pixels file =
      read.Take("image.file", ReadPixels(given.file(), context));
  const float width =
      given.has_width()
          ? read.values().Number("image.width", given.width(), kPositive)
          : 1;
  const int most =
      given.has_resolution()
          ? read.Count("image.resolution", given.resolution(), 1, 2048)
          : 512;
  KINEMA_RETURN_IF_ERROR(read.status());
  const int longest = std::max({file.width, file.height, most});
  const int columns = std::max(file.width * most / longest, 1),
            rows = std::max(file.height * most / longest, 1);
  KINEMA_RETURN_IF_ERROR(
      InField("image", context.Reserve(static_cast<double>(columns) * rows,
                                       kBytesPerShownPixel, "pixels")));
  deform::Pixels pixels = file.Resized(columns, rows);
  const Vec2 size = {width, width * static_cast<float>(file.height) /
                                static_cast<float>(file.width)};
  std::optional<deform::ImageMorph> morph;
  if (given.has_morph()) morph = ReadImageMorph(read, given.morph(), pixels);
  deform::Rest rest = {
      source.deformers().empty() ? Mesh() : deform::PictureSheet(size, pixels)};
  deform::Stack stack =
      ReadStack(read, "deformers", source.deformers(), StackUse::kImage, rest);
  KINEMA_RETURN_IF_ERROR(read.status());
  auto picture = std::make_shared<deform::Picture>(read.carriers());
  picture->pixels = std::move(pixels);
  picture->size = size;
  picture->morph = std::move(morph);
  picture->stack = std::move(stack);
  picture->sheet = std::move(rest.mesh);
  node.poses_joints_when_placed = true;
  node.components.push_back(std::move(picture));
  return absl::OkStatus();
}

}  // namespace kinema::scene
