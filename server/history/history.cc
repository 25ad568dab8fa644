#include "server/history/history.h"

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include "core/base/status.h"
#include "stored.pb.h"

namespace kinema::history {
namespace {

constexpr size_t kMostCheckpoints = 256;

Blob FromRecord(const stored::Blob& record) {
  return {record.sha256(), record.size()};
}

void ToRecord(const Blob& blob, stored::Blob* record) {
  record->set_sha256(blob.sha256);
  record->set_size(blob.size);
}

bool IsInOrder(const History& history) {
  const auto fits = [&](const Checkpoint& checkpoint) {
    const auto [step, edit_count] = checkpoint.point;
    return step >= 0 && step <= history.last_step &&
           edit_count >= history.first_edit &&
           edit_count <= history.At(step).edit_count;
  };
  return history.last_step >= 0 && history.last_step <= int64_t{1} << 53 &&
         history.first_edit < uint64_t{1} << 53 &&
         std::ranges::is_sorted(history.edits, {}, &LoggedEdit::step) &&
         std::ranges::is_sorted(history.checkpoints, {}, &Checkpoint::point) &&
         std::ranges::all_of(history.checkpoints, fits) &&
         (history.edits.empty() ||
          history.edits.back().step <= history.last_step) &&
         (history.reaches_origin() || !history.checkpoints.empty());
}

}  // namespace

uint64_t BytesOf(const LoggedEdit& edit) {
  constexpr uint64_t kOverhead = 96;
  return edit.bytes->size() + kOverhead;
}

absl::StatusOr<History> History::From(const stored::Head& head,
                                      const stored::Contents& contents,
                                      std::vector<LoggedEdit> edits) {
  History history = {
      .origin = FromRecord(contents.origin()),
      .seed = head.session().seed(),
      .last_step = static_cast<int64_t>(head.session().last_step()),
      .first_edit = contents.first_edit()};
  for (LoggedEdit& edit : edits) history.Append(std::move(edit));
  if (head.has_last_hash()) history.last_hash = head.last_hash();
  for (const stored::Checkpoint& record : contents.checkpoints()) {
    history.checkpoints.push_back({{record.step(), record.edit_count()},
                                   record.hash(),
                                   FromRecord(record.recipe()),
                                   FromRecord(record.state())});
  }
  for (const stored::Asset& record : contents.assets())
    history.assets.push_back({FromRecord(record.file()), record.edit_count()});
  if (!contents.has_origin() || !IsInOrder(history) ||
      !history.CheckStep("", head.session().step()).ok()) {
    return absl::DataLossError("the record of its history is damaged");
  }
  return history;
}

stored::Contents History::Contents() const {
  stored::Contents contents;
  ToRecord(origin, contents.mutable_origin());
  contents.set_first_edit(first_edit);
  for (const Checkpoint& checkpoint : checkpoints) {
    stored::Checkpoint& record = *contents.add_checkpoints();
    record.set_step(checkpoint.point.step);
    record.set_edit_count(checkpoint.point.edit_count);
    record.set_hash(checkpoint.hash);
    ToRecord(checkpoint.recipe, record.mutable_recipe());
    ToRecord(checkpoint.state, record.mutable_state());
  }
  for (const Asset& asset : assets) {
    stored::Asset& record = *contents.add_assets();
    ToRecord(asset.file, record.mutable_file());
    record.set_edit_count(asset.edit_count);
  }
  return contents;
}

Point History::At(int64_t step) const {
  return {step, first_edit + (std::ranges::upper_bound(edits, step, {},
                                                       &LoggedEdit::step) -
                              edits.begin())};
}

absl::Status History::CheckStep(std::string_view field, uint64_t step) const {
  if (std::cmp_greater_equal(step, first_step()) &&
      std::cmp_less_equal(step, last_step))
    return absl::OkStatus();
  return absl::OutOfRangeError(
      fmt::format("{}: the history runs from step {} to {}, and so lacks {}",
                  field, first_step(), last_step, step));
}

const Checkpoint* History::CheckpointAt(Point point) const {
  const auto found =
      std::ranges::lower_bound(checkpoints, point, {}, &Checkpoint::point);
  return found != checkpoints.end() && found->point == point ? &*found
                                                             : nullptr;
}

std::optional<uint64_t> History::HashAt(Point point) const {
  if (const Checkpoint* checkpoint = CheckpointAt(point))
    return checkpoint->hash;
  return point == end() ? last_hash : std::nullopt;
}

void History::Append(LoggedEdit edit) {
  edits.push_back(std::move(edit));
  edit_bytes += BytesOf(edits.back());
  last_hash.reset();
}

void History::Add(Checkpoint checkpoint) {
  const auto at = std::ranges::lower_bound(checkpoints, checkpoint.point, {},
                                           &Checkpoint::point);
  if (at != checkpoints.end() && at->point == checkpoint.point) {
    *at = std::move(checkpoint);
  } else {
    checkpoints.insert(at, std::move(checkpoint));
  }
}

void History::Add(Asset asset) {
  const auto same =
      std::ranges::find(assets, asset.file.sha256,
                        [](const Asset& other) { return other.file.sha256; });
  if (same == assets.end()) assets.push_back(std::move(asset));
}

void History::EndAt(Point point) {
  if (point == end()) return;
  last_hash = HashAt(point);
  last_step = point.step;
  for (; edit_count() > point.edit_count; edits.pop_back())
    edit_bytes -= BytesOf(edits.back());
  std::erase_if(checkpoints,
                [&](const Checkpoint& one) { return one.point > point; });
  std::erase_if(assets, [&](const Asset& one) {
    return one.edit_count > point.edit_count;
  });
}

void History::StartAt(size_t checkpoint) {
  checkpoints.erase(checkpoints.begin(),
                    checkpoints.begin() + static_cast<ptrdiff_t>(checkpoint));
  for (; first_edit < checkpoints.front().point.edit_count; ++first_edit) {
    edit_bytes -= BytesOf(edits.front());
    edits.pop_front();
  }
}

void History::Thin(uint64_t budget, Point spared) {
  while (checkpoints.size() > kMostCheckpoints || CheckpointBytes() > budget) {
    std::optional<size_t> least;
    double least_loss = std::numeric_limits<double>::infinity();
    for (size_t i = reaches_origin() ? 0 : 1; i < checkpoints.size(); ++i) {
      const Point point = checkpoints[i].point;
      if (point == spared) continue;
      const int64_t before = i == 0 ? 0 : checkpoints[i - 1].point.step;
      const int64_t after = i + 1 == checkpoints.size()
                                ? last_step
                                : checkpoints[i + 1].point.step;
      // The gap that it would leave, for its age.
      const double loss = static_cast<double>(after - before) /
                          static_cast<double>(last_step - point.step + 1);
      if (loss >= least_loss) continue;
      least = i;
      least_loss = loss;
    }
    if (!least) return;
    checkpoints.erase(checkpoints.begin() + static_cast<ptrdiff_t>(*least));
  }
}

void History::ForEachBlob(absl::FunctionRef<void(Blob&)> visit) {
  visit(origin);
  for (Asset& asset : assets) visit(asset.file);
  for (Checkpoint& checkpoint : checkpoints) {
    visit(checkpoint.recipe);
    visit(checkpoint.state);
  }
}

uint64_t History::CheckpointBytes() const {
  uint64_t total = 0;
  // Neighbours mostly share their recipe.
  const std::string* recipe = &origin.sha256;
  for (const Checkpoint& checkpoint : checkpoints) {
    total += checkpoint.state.size +
             (checkpoint.recipe.sha256 == *recipe ? 0 : checkpoint.recipe.size);
    recipe = &checkpoint.recipe.sha256;
  }
  return total;
}

}  // namespace kinema::history
