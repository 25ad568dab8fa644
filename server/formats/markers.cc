#include "server/formats/markers.h"

#include <algorithm>
#include <array>

#include "core/base/status.h"
#include "server/formats/words.h"

namespace kinema::formats {

absl::Status ReserveTake(size_t markers, size_t frames, Reading& reading) {
  constexpr size_t kBytesPerMarker = 2048;
  if (markers == 0 || frames == 0)
    return Invalid("{}: the file has no {}", reading.name(),
                   markers == 0 ? "markers" : "frames");
  return At(
      reading.name(),
      reading.Reserve(markers, kBytesPerMarker + frames * 3 * sizeof(Vec3)));
}

absl::StatusOr<ModelFile> ModelOfTake(MarkerTake take, std::string_view unit,
                                      Reading& reading) {
  constexpr std::array<std::pair<std::string_view, float>, 5> kUnits = {
      {{"mm", 0.001F},
       {"cm", 0.01F},
       {"m", 1},
       {"in", 0.0254F},
       {"meters", 1}}};
  constexpr float kFarthest = 1e6F, kBallRadius = 0.015F;
  if (!(take.rate >= 1e-3 && take.rate <= 1e6))
    return Invalid("{}: {:g} is not a usable number of frames in a second",
                   reading.name(), take.rate);
  const auto* known = std::ranges::find_if(
      kUnits, [&](const auto& one) { return IsWord(unit, one.first); });
  if (known == kUnits.end())
    reading.Warn("its unit is {}, and is taken for mm", Quoted(unit));
  const float meters = known == kUnits.end() ? kUnits[0].second : known->second;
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
