// A table with a row for each node, joint and copy at each frame (RFC 4180).

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "client/export/formats.h"
#include "client/export/spool.h"
#include "client/footage/skinning.h"

namespace kinema::exporting {
namespace {

// Whether a spreadsheet would take it for a formula, a number, a date or a
// truth.
bool LooksLikeAValue(const std::string& cell) {
  const std::string text =
      absl::AsciiStrToLower(absl::StripAsciiWhitespace(cell));
  if (text.empty()) return false;
  if (absl::ascii_isdigit(text[0]) ||
      std::string_view("=+-@.$(#'").find(text[0]) != std::string_view::npos)
    return true;
  const size_t letters = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (letters == std::string::npos) return text == "true" || text == "false";
  constexpr std::string_view kMonths =
      " january february march april may june july august september october "
      "november december";
  return letters >= 3 &&
         kMonths.find(" " + text.substr(0, letters)) !=
             std::string_view::npos &&
         text.find_first_not_of("0123456789 -/", letters) == std::string::npos;
}

std::string TextCell(const std::string& text) {
  std::string cell = LooksLikeAValue(text) ? "'" + text : text;
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) return cell;
  return "\"" + absl::StrReplaceAll(cell, {{"\"", "\"\""}}) + "\"";
}

class CsvWriter : public Writer {
 public:
  explicit CsvWriter(Job& job) : job_(job), spool_(job) {}

  void Add(size_t frame, const Snapshot& snapshot) override {
    AddColumns(snapshot.frame.signals());
    for (const v1::NodeFrame& node : snapshot.frame.nodes())
      AddColumns(node.signals());
    if (widths_.empty() || widths_.rbegin()->second != signals_.size())
      widths_[frame] = signals_.size();
    moment_ =
        fmt::format("{},{}", snapshot.frame.time(), snapshot.frame.step());
    if (!snapshot.frame.signals().empty())
      AddRow("", {.signals = &snapshot.frame.signals()});
    for (const v1::NodeFrame& node : snapshot.frame.nodes()) {
      const Pose pose = Pose::Of(node);
      AddRow(node.name(),
             {"", pose.position, pose.rotation, &node, &node.signals()});
      for (const v1::Drawable& drawable : node.drawables())
        AddParts(snapshot, node, drawable);
    }
    is_ascii_ = is_ascii_ && std::ranges::all_of(text_, absl::ascii_isascii);
    spool_.Append(rows_, frame, std::exchange(text_, {}));
  }

  void Finish() override {
    std::string header =
        "time,step,node,part,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz";
    for (const std::string& name : signals_) header += "," + TextCell(name);
    File file(job_.staging(), job_.output().Name());
    // Without this mark, Excel reads UTF-8 as a local code page.
    if (!is_ascii_ || !std::ranges::all_of(header, absl::ascii_isascii))
      file.Write("\xEF\xBB\xBF");
    file.Print("{}\n", header);
    spool_.ForEachChange(rows_, [&](size_t frame, std::string_view rows) {
      // A signal may have appeared since.
      const std::string end =
          std::string(
              signals_.size() - std::prev(widths_.upper_bound(frame))->second,
              ',') +
          "\n";
      file.Write(absl::StrReplaceAll({rows.data(), rows.size()},
                                     {{std::string(1, kRowEnd), end}}));
    });
  }

 private:
  using Signals = google::protobuf::Map<std::string, double>;

  struct Row {
    std::string part;
    std::optional<Vec3> position;
    std::optional<Quat> rotation;
    const v1::NodeFrame* body = nullptr;
    const Signals* signals = nullptr;
  };

  // Stands for the end of a row until the number of columns is known.
  static constexpr char kRowEnd = '\x1e';

  void AddColumns(const Signals& signals) {
    const auto known = static_cast<ptrdiff_t>(signals_.size());
    for (const auto& [name, value] : signals) {
      if (std::ranges::find(signals_, name) == signals_.end())
        signals_.push_back(name);
    }
    std::sort(signals_.begin() + known, signals_.end());
  }

  void AddNumbers(const float* numbers, int count) {
    for (int i = 0; i < count; ++i)
      text_ += numbers == nullptr ? "," : fmt::format(",{}", numbers[i]);
  }

  void AddRow(const std::string& node, const Row& row) {
    std::string names = TextCell(node) + "," + TextCell(row.part);
    std::ranges::replace(names, kRowEnd, ' ');
    text_ += moment_ + "," + names;
    AddNumbers(row.position ? &row.position->x : nullptr, 3);
    const Quat turn = row.rotation.value_or(Quat(1, 0, 0, 0));
    AddNumbers(row.rotation ? std::array{turn.x, turn.y, turn.z, turn.w}.data()
                            : nullptr,
               4);
    const v1::NodeFrame& body =
        row.body == nullptr ? v1::NodeFrame::default_instance() : *row.body;
    for (const footage::Floats* speed :
         {&body.velocity(), &body.angular_velocity()})
      AddNumbers(speed->size() == 3 ? speed->data() : nullptr, 3);
    for (const std::string& name : signals_) {
      text_ += ',';
      if (row.signals != nullptr && row.signals->count(name) > 0)
        text_ += fmt::format("{}", row.signals->at(name));
    }
    text_ += kRowEnd;
  }

  void AddParts(const Snapshot& snapshot, const v1::NodeFrame& node,
                const v1::Drawable& drawable) {
    const auto add = [&](const std::string& part, const Matrix& matrix) {
      const Pose pose = Pose::Of(matrix);
      AddRow(node.name(), {part, pose.position, pose.rotation});
    };
    if (drawable.has_instances()) {
      for (const footage::Placement& copy :
           footage::PlacementsOf(node, drawable))
        add(fmt::format("[{}]", copy.id), copy.matrix);
    } else if (drawable.has_skeleton()) {
      const footage::Rig& rig = *snapshot.rigs.at(drawable.skeleton().rig());
      const std::vector<Matrix> joints =
          footage::JointsOf(drawable.skeleton(), rig);
      for (int i = 0; i < rig.size(); ++i)
        add(rig.message.joints(i).name(),
            footage::WorldMatrix(node) * joints[i]);
    }
    if (drawable.has_volume())
      job_.Warn("volumes are left out; .pvd keeps them", node.name());
    const auto& ids = drawable.points().ids();
    for (const footage::Floats* points :
         {&drawable.points().positions(),
          &drawable.mesh().vertices().positions(),
          &drawable.curves().vertices().positions(),
          &drawable.skeleton().vertices().positions()}) {
      if (!job_.options().points && !points->empty())
        return job_.Warn("particles and vertices are left out without --points",
                         node.name());
      for (int i = 0; i < points->size() / 3; ++i)
        AddRow(node.name(), {fmt::format("[{}]", ids.empty() ? i : ids[i]),
                             footage::Vec3At(*points, i)});
    }
  }

  Job& job_;
  Spool spool_;
  Track rows_;
  std::vector<std::string> signals_;
  // How many of those there were from each frame on.
  std::map<size_t, size_t> widths_;
  std::string moment_, text_;
  bool is_ascii_ = true;
};

}  // namespace

std::unique_ptr<Writer> OpenCsv(Job& job) {
  return std::make_unique<CsvWriter>(job);
}

}  // namespace kinema::exporting
