#ifndef KINEMA_SERVER_HISTORY_HISTORY_H_
#define KINEMA_SERVER_HISTORY_HISTORY_H_

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/store/store.h"

namespace kinema::stored {
class Contents;
class Head;
}  // namespace kinema::stored

namespace kinema::history {

using store::Blob;
using store::LoggedEdit;

// A place along a history.
struct Point {
  int64_t step = 0;
  // How many edits have been made since the start.
  uint64_t edit_count = 0;

  friend auto operator<=>(const Point&, const Point&) = default;
};

struct Checkpoint {
  Point point;
  uint64_t hash = 0;
  Blob recipe;
  Blob state;
};

struct Asset {
  Blob file;
  // How many edits had been made once it was needed.
  uint64_t edit_count = 0;
};

// All that it takes to bring back any step of a session: how it began and the
// edits since, with checkpoints that shorten the way. Copies share their bytes.
struct History {
  static absl::StatusOr<History> From(const stored::Head& head,
                                      const stored::Contents& contents,
                                      std::vector<LoggedEdit> edits);
  stored::Contents Contents() const;

  // Once edits have been dropped, the history starts at its first checkpoint.
  bool reaches_origin() const { return first_edit == 0; }
  int64_t first_step() const {
    return reaches_origin() ? 0 : checkpoints.front().point.step;
  }
  uint64_t edit_count() const { return first_edit + edits.size(); }
  Point end() const { return {last_step, edit_count()}; }
  // After the edits that were made at `step`.
  Point At(int64_t step) const;
  // An error, about `field`, unless the history reaches `step`.
  absl::Status CheckStep(std::string_view field, uint64_t step) const;

  const Checkpoint* CheckpointAt(Point point) const;
  bool NeedsReplay(Point point) const {
    return point != Point() && CheckpointAt(point) == nullptr;
  }
  // If it is known.
  std::optional<uint64_t> HashAt(Point point) const;

  void Append(LoggedEdit edit);
  void Add(Checkpoint checkpoint);
  void Add(Asset asset);
  // Forgets all that came after `point`.
  void EndAt(Point point);
  // Forgets all that came before one of the checkpoints.
  void StartAt(size_t checkpoint);
  // Drops checkpoints until they fit `budget`, so that gaps grow with age. The
  // one at `spared` stays, as does one that the history starts at.
  void Thin(uint64_t budget, Point spared);

  void ForEachBlob(absl::FunctionRef<void(Blob&)> visit);
  uint64_t CheckpointBytes() const;

  // A recipe, which is compiled with `seed`.
  Blob origin;
  uint64_t seed = 0;
  int64_t last_step = 0;
  // Of the state at the end, if it is known.
  std::optional<uint64_t> last_hash;
  // How many of the oldest edits have been dropped.
  uint64_t first_edit = 0;
  std::deque<LoggedEdit> edits;
  // The memory that they take.
  uint64_t edit_bytes = 0;
  // In order.
  std::vector<Checkpoint> checkpoints;
  std::vector<Asset> assets;
};

// The memory that an edit takes in a history.
uint64_t BytesOf(const LoggedEdit& edit);

}  // namespace kinema::history

#endif  // KINEMA_SERVER_HISTORY_HISTORY_H_
