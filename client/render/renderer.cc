#include "client/render/renderer.h"

#include <atomic>
#include <utility>

#include "client/render/denoise.h"
#include "client/render/film.h"
#include "client/render/framing.h"
#include "fmt/core.h"
#include "tbb/parallel_for.h"

namespace kinema::render {
namespace {

class Lens {
 public:
  Lens(const View& opening, const View& closing, const Settings& settings)
      : opening_(opening),
        closing_(closing),
        size_(settings.width, settings.height),
        window_(size_) {
    if (closing.aspect > 0)
      window_ =
          min(size_, Vec2(size_.y * closing.aspect, size_.x / closing.aspect));
    slope_ = 2 * std::tan(glm::radians(closing.field_of_view_degrees / 2)) /
             window_.y;
  }

  float pixel_angle() const { return slope_; }

  bool Sees(int x, int y) const {
    return all(lessThanEqual(abs(2.0F * Vec2(x, y) + 1.0F - size_), window_));
  }

  Ray RayThrough(int x, int y, Sampler& sampler) const {
    // Of a tent filter, in pixels.
    constexpr float kReach = 0.85F;
    const Vec2 random = 2.0F * sampler.Next() - 1.0F;
    const Vec2 place =
        Vec2(x, y) + 0.5F +
        kReach * sign(random) * (1.0F - sqrt(1.0F - abs(random)));
    const float time = sampler.Next().x;
    const Vec3 way = {(size_ / 2.0F - place) * slope_, 1};
    const float stretch = length(way);
    return {mix(opening_.pose.position, closing_.pose.position, time),
            normalize(mix(opening_.pose.rotation * way,
                          closing_.pose.rotation * way, time)),
            time, closing_.near * stretch, closing_.far * stretch};
  }

 private:
  View opening_, closing_;
  // In pixels: the picture, and the part of it between the bars.
  Vec2 size_, window_;
  float slope_;
};

}  // namespace

Renderer::Renderer(const Settings& settings)
    : settings_(settings),
      flattener_({.thrifty = false}),
      stock_(std::make_unique<Stock>()) {}
Renderer::~Renderer() = default;

const std::set<std::string>& Renderer::warnings() const {
  return stock_->warnings;
}

absl::StatusOr<Picture> Renderer::Draw(const Shot& opening, const Shot& closing,
                                       const Progress& progress) {
  if (!stock_->device)
    return absl::UnavailableError("Embree does not run on this processor");
  const footage::Snapshot& snapshot = *closing.snapshot;
  const std::vector<footage::Piece> pieces = flattener_.Flatten(snapshot);
  const bool blurs = opening.snapshot != nullptr;
  const std::vector<footage::Piece> earlier =
      blurs ? flattener_.Flatten(*opening.snapshot)
            : std::vector<footage::Piece>();
  const Lens lens(blurs ? opening.view : closing.view, closing.view, settings_);
  const Vec3 eye = closing.view.pose.position;
  const Solids solids(*stock_, snapshot, pieces, earlier,
                      {eye, lens.pixel_angle()});
  if (const RTCError error = rtcGetDeviceError(stock_->device.get());
      error != RTC_ERROR_NONE) {
    return absl::ResourceExhaustedError(
        error == RTC_ERROR_OUT_OF_MEMORY
            ? "there is not enough memory to draw the scene"
            : fmt::format("Embree failed with error {}",
                          static_cast<int>(error)));
  }

  Framing framing;
  framing.See(snapshot.frame, pieces);
  const footage::Box bounds = framing.bounds();
  const float size = distance(bounds.min, bounds.max);
  const float focus =
      std::max(distance(eye, (bounds.min + bounds.max) / 2.0F), size / 2);
  Lighting lighting(snapshot.frame, settings_.sky, size);
  Media media(pieces);
  std::ranges::copy(media.Firelight(), std::back_inserter(lighting.local));
  media.Illuminate(lighting, solids);
  const PathTracer tracer(
      solids, media, lighting,
      {settings_.bounces, settings_.samples < 16 ? 1.5F : 1, focus});

  const int width = settings_.width, height = settings_.height;
  std::vector<Pixel> pixels(static_cast<size_t>(width) * height);
  std::atomic<int> rows_done = 0;
  std::atomic<bool> goes_on = true;
  tbb::parallel_for(0, height, [&](int y) {
    if (!goes_on) return;
    for (int x = 0; x < width; ++x) {
      const auto index = static_cast<uint32_t>(y * width + x);
      for (int sample = 0; sample < settings_.samples && lens.Sees(x, y);
           ++sample) {
        Sampler sampler(index, sample);
        const Arrival arrival =
            tracer.Trace(lens.RayThrough(x, y, sampler), sampler);
        if (Luminance(arrival.Total()) < kFar) pixels[index].Add(arrival);
      }
    }
    if (!progress(static_cast<double>(++rows_done) / height)) goes_on = false;
  });
  if (!goes_on) return absl::CancelledError("interrupted");

  if (settings_.denoise)
    return Develop(
        Denoise(pixels, width, settings_.samples, eye, lens.pixel_angle()),
        width, settings_.exposure);
  std::vector<Vec3> light(pixels.size());
  std::ranges::transform(pixels, light.begin(), [&](const Pixel& pixel) {
    return pixel.sum.Total() / static_cast<float>(settings_.samples);
  });
  return Develop(std::move(light), width, settings_.exposure);
}

}  // namespace kinema::render
