#include "server/formats/markers.h"

#include <array>
#include <optional>
#include <utility>

#include "core/base/status.h"
#include "server/formats/words.h"

namespace kinema::formats {
namespace {

std::optional<float> MetersIn(std::string_view unit) {
  constexpr auto kUnits = std::to_array<std::pair<std::string_view, float>>(
      {{"mm millimeter millimeters millimetre millimetres", 0.001F},
       {"cm centimeter centimeters centimetre centimetres", 0.01F},
       {"m meter meters metre metres", 1},
       {"in inch inches", 0.0254F},
       {"ft foot feet", 0.3048F}});
  for (auto [spellings, meters] : kUnits) {
    while (!spellings.empty()) {
      if (IsWord(unit, TakeWord(spellings))) return meters;
    }
  }
  return std::nullopt;
}

}  // namespace

absl::Status ReserveTake(size_t markers, size_t frames, Reading& reading) {
  constexpr size_t kBytesPerMarker = 2048;
  if (markers == 0 || frames == 0)
    return Invalid("{}: the file has no {}", reading.name(),
                   markers == 0 ? "markers" : "frames");
  if (markers > kMaxJoints)
    return TooLarge("{}: there are more than {} markers", reading.name(),
                    kMaxJoints);
  return At(
      reading.name(),
      reading.Reserve(markers, kBytesPerMarker + frames * 3 * sizeof(Vec3)));
}

absl::StatusOr<ModelFile> ModelOfTake(MarkerTake take, std::string_view unit,
                                      Reading& reading) {
  constexpr float kFarthest = 1e6F, kBallRadius = 0.015F;
  if (!(take.rate >= 1e-3 && take.rate <= 1e6))
    return Invalid("{}: {:g} is not a usable number of frames in a second",
                   reading.name(), take.rate);
  const std::optional<float> known = MetersIn(unit);
  if (!known) reading.Warn("its unit is {}, and is taken for mm", Quoted(unit));
  const float meters = known.value_or(0.001F);
  for (Vec3& point : take.points)
    point = point != Vec3() && Length(point * meters) < kFarthest
                ? point * meters
                : MarkerTake::kUnseen;
  ModelFile model;
  AddMarkers(take, kBallRadius, model.rig, model.clips.emplace_back());
  model.markers = std::make_shared<const MarkerTake>(std::move(take));
  return model;
}

}  // namespace kinema::formats
