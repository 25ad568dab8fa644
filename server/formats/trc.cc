// Motion Analysis's and OpenSim's tables of markers.

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "core/base/status.h"
#include "server/formats/markers.h"
#include "server/formats/readers.h"
#include "server/formats/words.h"

namespace kinema::formats {
namespace {

using Cells = std::vector<std::string_view>;

// After those of the frame's number and its time.
constexpr size_t kFirstMarkerColumn = 2;

// A separator of ' ' stands for any white space, and gives no empty cells.
Cells SplitCells(std::string_view line, char separator) {
  Cells cells;
  while (!line.empty()) {
    const size_t quote = line.starts_with('"') ? line.find('"', 1) : 0;
    const size_t from = quote == std::string_view::npos ? 0 : quote;
    std::string_view cell = line.substr(0, line.find(separator, from));
    line.remove_prefix(std::min(cell.size() + 1, line.size()));
    cell = Unquoted(Trimmed(cell));
    if (separator != ' ' || !cell.empty()) cells.push_back(cell);
  }
  return cells;
}

bool HoldsANumber(std::span<const std::string_view> cells) {
  return std::ranges::any_of(cells, [](std::string_view cell) {
    return ParseNumber(cell).has_value();
  });
}

// Whether a row such as `X1 Y1 Z1` has its axes in another order.
bool MixesAxes(const Cells& cells) {
  std::string axes;
  for (const std::string_view cell : cells) {
    if (!cell.empty()) axes += absl::ascii_tolower(cell[0]);
  }
  if (axes.find_first_not_of("xyz") != std::string::npos) return false;
  for (size_t i = 0; i < axes.size(); ++i) {
    if (axes[i] != "xyz"[i % 3]) return true;
  }
  return false;
}

class TrcParser {
 public:
  TrcParser(std::string_view bytes, Reading& reading)
      : lines_(reading.name(), bytes), reading_(reading) {}

  absl::StatusOr<ModelFile> Parse() && {
    KINEMA_RETURN_IF_ERROR(ParseSettings());
    KINEMA_RETURN_IF_ERROR(ParseLabels());
    for (Cells row = NextRow(); !row.empty(); row = NextRow()) {
      if (!take_.points.empty() && row.size() <= kFirstMarkerColumn &&
          !HoldsANumber(row)) {
        Doubt("this row is no frame, and is left out");
      } else if (!take_.points.empty() || ParseNumber(row[0])) {
        KINEMA_RETURN_IF_ERROR(At(lines_.Where(), ParseFrame(row)));
      } else if (MixesAxes(row)) {
        Doubt("the columns are read as X, Y and Z, whatever this row says");
      }
    }
    if (take_.points.empty()) {
      return Invalid("{}: the file has no frames", reading_.name());
    }
    CheckCount("NumFrames", take_.frame_count(), "frames");
    // Cortex leaves its virtual markers out of the count.
    if (ParseNumber(Setting("NumMarkers")) >
        static_cast<double>(columns_.size())) {
      CheckCount("NumMarkers", columns_.size(), "markers");
    }
    CheckTimes();
    return ModelOfTake(std::move(take_), Setting("Units"), reading_);
  }

 private:
  // The next that has something in it, or an empty one at the end.
  Cells NextRow() {
    for (line_ = lines_.Next(); !line_.empty(); line_ = lines_.Next()) {
      Cells cells = SplitCells(line_, HasTabs() ? '\t' : separator_);
      if (!std::ranges::all_of(cells, &std::string_view::empty)) return cells;
    }
    return {};
  }

  bool HasTabs() const { return line_.find('\t') != std::string_view::npos; }

  std::optional<size_t> ColumnOf(std::string_view key) const {
    for (size_t i = 0; i < keys_.size(); ++i) {
      if (IsWord(keys_[i], key)) return i;
    }
    return std::nullopt;
  }

  std::string_view Setting(std::string_view key) const {
    const size_t column = ColumnOf(key).value_or(values_.size());
    return column < values_.size() ? values_[column] : "";
  }

  // The row of keys also shows what a spreadsheet has put between cells.
  absl::Status ParseSettings() {
    while (!ColumnOf("DataRate")) {
      line_ = lines_.Next();
      if (line_.empty()) {
        return Invalid("{}: a TRC file starts with a header that has DataRate",
                       lines_.Where(1));
      }
      const size_t mark = HasTabs() ? line_.size() : line_.find_first_of(";,");
      separator_ = mark < line_.size() ? line_[mark] : ' ';
      keys_ = SplitCells(line_, HasTabs() ? '\t' : separator_);
    }
    values_ = NextRow();
    const std::optional<double> rate = ParseNumber(Setting("DataRate"));
    if (!rate) {
      return Invalid("{}: a TRC file gives its DataRate here", lines_.Where());
    }
    take_.rate = *rate;
    return absl::OkStatus();
  }

  absl::Status ParseLabels() {
    const Cells row = NextRow();
    std::vector<WrittenName> names;
    for (size_t i = kFirstMarkerColumn; i < row.size(); ++i) {
      if (row[i].empty()) continue;
      names.push_back({std::string(row[i]), static_cast<int>(names.size())});
      columns_.push_back(i);
    }
    // Labels that stand over their columns may leave some unnamed. Any others
    // are only a list.
    if (std::ranges::any_of(columns_, [](size_t column) {
          return column % 3 != kFirstMarkerColumn;
        })) {
      for (size_t i = 0; i < columns_.size(); ++i)
        columns_[i] = kFirstMarkerColumn + 3 * i;
    }
    KINEMA_RETURN_IF_ERROR(ReserveTake(names.size(), 1, reading_));
    take_.labels = UniqueNames(names);
    return absl::OkStatus();
  }

  absl::Status ParseFrame(const Cells& row) {
    KINEMA_RETURN_IF_ERROR(reading_.Reserve(columns_.size(), 3 * sizeof(Vec3)));
    const size_t width = columns_.back() + 3;
    if (row.size() > width && HoldsANumber(std::span(row).subspan(width))) {
      Doubt(fmt::format(
          "the markers end at column {}, and the numbers after it are left out",
          width));
    } else if (row.size() < width && !HasTabs() && separator_ == ' ') {
      Doubt(
          "the row is short, and without tabs there is no telling which "
          "markers it lacks; the last are taken as unseen");
    }
    KINEMA_RETURN_IF_ERROR(CheckDecimalMarks(row));
    last_time_ = row.size() > 1 ? ParseNumber(row[1]) : std::nullopt;
    if (take_.points.empty()) first_time_ = last_time_;
    for (const size_t column : columns_) {
      KINEMA_ASSIGN_OR_RETURN(take_.points.emplace_back(),
                              ParsePoint(row, column));
    }
    return absl::OkStatus();
  }

  // Beside decimal points, 1,340 is more likely a thousand than one.
  absl::Status CheckDecimalMarks(const Cells& row) {
    constexpr size_t kGroupSize = 3;
    for (const std::string_view cell : row) {
      const size_t mark = cell.find_first_of(".,");
      if (mark == std::string_view::npos) continue;
      if (cell[mark] == '.') {
        has_points_ = true;
      } else if (cell.size() != mark + 1 + kGroupSize) {
        has_decimal_commas_ = true;
      } else if (grouped_.empty()) {
        grouped_ = cell;
      }
    }
    if (!has_points_ || has_decimal_commas_ || grouped_.empty())
      return absl::OkStatus();
    return Invalid(
        "{} stands among decimal points, so its comma may mark thousands; save "
        "the numbers without such commas",
        Quoted(grouped_));
  }

  absl::StatusOr<Vec3> ParsePoint(const Cells& row, size_t first) {
    Vec3 point;
    int given = 0;
    for (int axis = 0; axis < 3 && first + axis < row.size(); ++axis) {
      const std::string_view cell = row[first + axis];
      if (const std::optional<double> number = ParseNumber(cell)) {
        point[axis] = static_cast<float>(*number);
        ++given;
      } else if (!cell.empty() && !IsWord(cell, "nan") &&
                 !IsWord(cell, "-nan")) {
        return Invalid("{}, in column {}, is not a number", Quoted(cell),
                       first + axis + 1);
      }
    }
    if (given == 3) return point;
    if (given > 0) {
      Doubt(
          fmt::format("the marker in columns {} to {} lacks a number, and is "
                      "taken as unseen",
                      first + 1, first + 3));
    }
    return MarkerTake::kUnseen;
  }

  // Once, since what is wrong with one row is often wrong with all.
  void Doubt(std::string_view message) {
    if (!std::exchange(doubted_, true))
      reading_.WarnAt(lines_.Where(), message);
  }

  void CheckCount(std::string_view key, size_t count, std::string_view what) {
    const std::optional<double> said = ParseNumber(Setting(key));
    if (said && *said != static_cast<double>(count)) {
      reading_.Warn("it has {} {}, and says {:g}", count, what, *said);
    }
  }

  // Times are rounded, and so is a rate such as 59.94.
  void CheckTimes() {
    if (!first_time_ || !last_time_ || take_.rate <= 0) return;
    const double written = *last_time_ - *first_time_;
    const double played =
        static_cast<double>(take_.frame_count() - 1) / take_.rate;
    if (std::abs(written - played) > 0.01 + 0.002 * played + 0.5 / take_.rate) {
      reading_.Warn(
          "its times span {:g} s, but its {} frames play in {:g} s at its "
          "DataRate",
          written, take_.frame_count(), played);
    }
  }

  Lines lines_;
  Reading& reading_;
  std::string_view line_;
  // For lines that have no tabs.
  char separator_ = ' ';
  Cells keys_, values_;
  // That of each marker's X.
  std::vector<size_t> columns_;
  std::optional<double> first_time_, last_time_;
  // The first number whose comma has three digits after it.
  std::string_view grouped_;
  bool has_points_ = false, has_decimal_commas_ = false, doubted_ = false;
  MarkerTake take_;
};

}  // namespace

absl::StatusOr<ModelFile> ReadTrc(std::string_view bytes, Reading& reading) {
  return TrcParser(bytes, reading).Parse();
}

}  // namespace kinema::formats
