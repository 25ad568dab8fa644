// Motion Analysis's and OpenSim's tables of markers.

#include <algorithm>

#include "core/base/status.h"
#include "server/formats/markers.h"
#include "server/formats/readers.h"
#include "server/formats/words.h"

namespace kinema::formats {
namespace {

// Between tabs, so that an empty one keeps its place; or between spaces, in a
// line that has no tabs.
std::vector<std::string_view> TrcCells(std::string_view line) {
  std::vector<std::string_view> cells;
  const bool has_tabs = line.find('\t') != std::string_view::npos;
  while (!line.empty()) {
    const size_t end = std::min(line.find('\t'), line.size());
    std::string_view cell =
        has_tabs ? Trimmed(line.substr(0, end)) : TakeWord(line);
    if (has_tabs) line.remove_prefix(std::min(end + 1, line.size()));
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
      cell = cell.substr(1, cell.size() - 2);
    cells.push_back(cell);
  }
  return cells;
}

absl::Status ReadTrcRow(std::span<const std::string_view> cells,
                        std::span<Vec3> points) {
  for (size_t marker = 0; marker < points.size(); ++marker) {
    for (int axis = 0; axis < 3; ++axis) {
      const size_t column = 2 + 3 * marker + axis;
      const std::string_view cell = column < cells.size() ? cells[column] : "";
      const std::optional<double> number = ParseNumber(cell);
      if (!number && !cell.empty() && !IsWord(cell, "nan"))
        return Invalid("{}, in column {}, is not a number", Quoted(cell),
                       column + 1);
      points[marker][axis] =
          number ? static_cast<float>(*number) : MarkerTake::kUnseen.x;
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<ModelFile> ReadTrc(std::string_view bytes, Reading& reading) {
  Lines lines(reading.name(), bytes);
  std::vector<std::string_view> keys = TrcCells(lines.Next());
  if (!keys.empty() && IsWord(keys[0], "PathFileType"))
    keys = TrcCells(lines.Next());
  const std::vector<std::string_view> values = TrcCells(lines.Next());
  const auto value = [&](std::string_view key) {
    const size_t index =
        std::ranges::find_if(
            keys, [&](std::string_view one) { return IsWord(one, key); }) -
        keys.begin();
    return index < std::min(keys.size(), values.size()) ? values[index] : "";
  };
  const std::optional<double> rate = ParseNumber(value("DataRate"));
  if (!rate)
    return Invalid("{}: a TRC file gives its DataRate here", lines.Where());

  const std::vector<std::string_view> header = TrcCells(lines.Next());
  std::vector<WrittenName> names;
  for (size_t i = 2; i < header.size(); ++i) {
    if (!header[i].empty())
      names.push_back({AsUtf8(header[i]), static_cast<int>(names.size())});
  }
  KINEMA_RETURN_IF_ERROR(ReserveTake(names.size(), 1, reading));
  MarkerTake take = {UniqueNames(names), *rate};
  for (std::string_view line = lines.Next(); !line.empty();
       line = lines.Next()) {
    const std::vector<std::string_view> cells = TrcCells(line);
    // The row of X1, Y1 and Z1.
    if (take.points.empty() && !ParseNumber(cells[0])) continue;
    KINEMA_RETURN_IF_ERROR(
        At(lines.Where(), reading.Reserve(names.size(), 3 * sizeof(Vec3))));
    take.points.resize(take.points.size() + names.size());
    KINEMA_RETURN_IF_ERROR(At(
        lines.Where(), ReadTrcRow(cells, take.Frame(take.frame_count() - 1))));
  }
  if (take.points.empty())
    return Invalid("{}: the file has no frames", reading.name());
  if (const std::optional<double> promised = ParseNumber(value("NumFrames"));
      promised && *promised != static_cast<double>(take.frame_count()))
    reading.Warn("it has {} frames, and says {:g}", take.frame_count(),
                 *promised);
  return ModelOfTake(std::move(take), value("Units"), reading);
}

}  // namespace kinema::formats
