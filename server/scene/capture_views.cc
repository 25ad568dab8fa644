#include "server/scene/capture_views.h"

#include "core/base/parallel.h"
#include "core/figure/capture/views.h"
#include "core/figure/humanoid.h"
#include "core/motion/aim.h"
#include "core/rig/clip_sampling.h"
#include "server/formats/pixels.h"
#include "server/scene/clip_choice.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

constexpr size_t kMostSpots = 256;
constexpr double kMostPixelsInATake = 8e9;

struct Studio {
  std::vector<figure::View> views;
  uint16_t threshold = 0;
};

absl::StatusOr<Studio> ReadStudio(const v1::Capture& capture,
                                  std::span<const formats::ImageSize> sizes,
                                  double frames, CompileContext& context) {
  ValueReader read;
  Studio studio = {
      .threshold = static_cast<uint16_t>(
          65535 *
          read.Number("threshold",
                      capture.has_threshold() ? capture.threshold() : 0.25,
                      {0.001, 0.999}))};
  double pixels = 0;
  for (int i = 0; i < capture.views_size(); ++i) {
    const v1::CaptureView& given = capture.views(i);
    const std::string field = Indexed("views", i);
    const Vec3 position = read.Vector(field + ".position", given.position());
    const Quat rotation =
        given.has_rotation()
            ? read.Rotation(field + ".rotation", given.rotation())
            : AimFrame(
                  read.Vector(field + ".center", given.center()) - position,
                  figure::kUp);
    const float degrees = read.Number(
        field + ".field_of_view_degrees",
        given.has_field_of_view_degrees() ? given.field_of_view_degrees() : 45,
        {1, 170});
    const auto [width, height] = sizes[i];
    studio.views.push_back(
        {{position, rotation},
         static_cast<int>(width),
         static_cast<int>(height),
         static_cast<float>(height) / (2 * std::tan(Radians(degrees / 2)))});
    pixels += static_cast<double>(width) * height;
  }
  if (pixels * frames > kMostPixelsInATake)
    read.Fail("views",
              TooLarge("would take {:.3g} pixels in all, and the most is {:g}",
                       pixels * frames, kMostPixelsInATake));
  read.Fail("views", context.Reserve(pixels + frames * kMostSpots, sizeof(Vec3),
                                     "pixels"));
  KINEMA_RETURN_IF_ERROR(read.status());
  return studio;
}

}  // namespace

absl::StatusOr<PointClouds> SeeImages(const v1::Capture& capture,
                                      CompileContext& context) {
  const int frames = capture.views(0).images_size();
  for (int i = 0; i < capture.views_size(); ++i) {
    if (frames == 0 || capture.views(i).images_size() != frames)
      return InField(Indexed("views", i) + ".images",
                     Invalid("must list one for each frame, as many in every "
                             "view; or give a `rehearsal`"));
    // One round of uploads brings them all.
    for (const std::string& name : capture.views(i).images())
      context.assets().Read("", name).IgnoreError();
  }
  const auto field_of = [](int view, int frame) {
    return Indexed(Indexed("views", view) + ".images", frame);
  };
  std::vector<formats::ImageSize> sizes;
  for (int i = 0; i < capture.views_size(); ++i) {
    KINEMA_ASSIGN_OR_RETURN(
        const auto first,
        InField(field_of(i, 0),
                context.assets().Image(capture.views(i).images(0))));
    sizes.push_back(formats::SizeOf(*first));
  }
  KINEMA_ASSIGN_OR_RETURN(const Studio studio,
                          ReadStudio(capture, sizes, frames, context));
  PointClouds clouds;
  std::vector<std::vector<Vec2>> spots(sizes.size());
  for (int frame = 0; frame < frames; ++frame) {
    for (int i = 0; i < capture.views_size(); ++i) {
      const std::string field = field_of(i, frame);
      KINEMA_ASSIGN_OR_RETURN(
          const auto image,
          InField(field,
                  context.assets().Image(capture.views(i).images(frame))));
      if (const auto [width, height] = formats::SizeOf(*image);
          width != sizes[i].width || height != sizes[i].height)
        return InField(field,
                       Invalid("is {} by {}, and the view's first is {} by {}",
                               width, height, sizes[i].width, sizes[i].height));
      KINEMA_ASSIGN_OR_RETURN(formats::GreyImage grey,
                              InField(field, formats::DecodeGrey(*image)));
      spots[i] =
          figure::FindSpots(std::move(grey.pixels), studio.views[i].width,
                            studio.threshold, kMostSpots + 1);
      if (spots[i].size() > kMostSpots)
        return InField(
            field, Invalid("has over {} bright spots; raise the `threshold`",
                           kMostSpots));
    }
    clouds.frames.push_back(figure::Triangulate(studio.views, spots));
  }
  return clouds;
}

absl::StatusOr<PointClouds> SeeRehearsal(
    const v1::Capture& capture, double rate, const RigSource& actor,
    std::span<const figure::WornMarker> markers, CompileContext& context) {
  constexpr double kSecondsFromRest = 1;
  constexpr size_t kFramesHidden = 6;
  const v1::Rehearsal& given = capture.rehearsal();
  KINEMA_ASSIGN_OR_RETURN(const ClipPart part,
                          ChooseClipPart({given.clip(), given.file()},
                                         "rehearsal", actor, context));
  ValueReader read;
  const double seconds =
      given.has_seconds()
          ? read.Number("rehearsal.seconds", given.seconds(), {0, 600})
          : part.duration();
  const auto height = static_cast<uint32_t>(
      read.Number("rehearsal.pixels", given.has_pixels() ? given.pixels() : 480,
                  {32, 4096}));
  const float noise = read.Number("rehearsal.noise", given.noise(), {0, 100}),
              hidden =
                  read.Number("rehearsal.hidden", given.hidden(), kZeroToOne);
  KINEMA_RETURN_IF_ERROR(read.status());
  // As a real take does, it starts in the pose that the markers are known in.
  const double lead = std::ceil(kSecondsFromRest * rate),
               frames = lead + std::round(seconds * rate) + 1;
  KINEMA_ASSIGN_OR_RETURN(
      const Studio studio,
      ReadStudio(capture,
                 std::vector(capture.views_size(),
                             formats::ImageSize{height * 4 / 3, height}),
                 frames, context));
  PointClouds clouds = {
      std::vector<std::vector<Vec3>>(static_cast<size_t>(frames)),
      static_cast<size_t>(lead)};
  ParallelFor(clouds.frames.size(), 1, [&](size_t frame, size_t /*end*/) {
    const double time = std::max(static_cast<double>(frame) - lead, 0.0) / rate;
    Pose pose = actor.posable->rest;
    BlendClip(
        part.clip(),
        time > part.duration() + 0.5 / rate
            ? std::fmod(time, std::max(part.duration(), 1e-9))
            : time,
        figure::Ramp(0, static_cast<float>(lead), static_cast<float>(frame)),
        pose);
    const std::vector<Affine> placed =
        figure::Placed(actor.posable->rig.skeleton, pose);
    std::vector<std::vector<Vec2>> spots;
    for (const figure::View& view : studio.views) {
      Random occlusion(0, spots.size(), frame / kFramesHidden, 0),
          jitter(0, spots.size(), frame, 1);
      std::vector<Vec3> shown;
      for (const figure::WornMarker& marker : markers) {
        if (occlusion.Uniform() >= hidden)
          shown.push_back(marker.At(placed, pose.morph_weights()));
      }
      spots.push_back(
          figure::FindSpots(figure::Film(view, shown, noise, jitter),
                            view.width, studio.threshold, kMostSpots));
    }
    clouds.frames[frame] = figure::Triangulate(studio.views, spots);
  });
  return clouds;
}

}  // namespace kinema::scene
