// Fan-out and flow control for one session's watchers.
//
// The world's strand only hands over copy-on-write copies of the world. Looking
// at them, encoding and writing happen in Deliver, on another strand.

#ifndef KINEMA_SERVER_STREAM_AUDIENCE_H_
#define KINEMA_SERVER_STREAM_AUDIENCE_H_

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "core/base/arena.h"
#include "core/engine/world.h"
#include "kinema/v1/service.pb.h"
#include "server/stream/frame_encoder.h"
#include "server/stream/limits.h"
#include "server/stream/reel.h"
#include "server/stream/resources.h"
#include "server/stream/watcher.h"

namespace kinema::stream {

using Clock = std::chrono::steady_clock;

// What one watcher has asked for.
struct Ticket {
  View view;
  bool every = false;

  // For `latest`. Each is 0 for no limit.
  Clock::duration period{};
  uint32_t window = 0;
  std::string id;

  // For `every`.
  int64_t first_step = 0;
  // An edit, seek or reset after this one ends the wait for `first_step`.
  uint64_t seen_revision = UINT64_MAX;
  int64_t step_interval = 1;
  // What comes before the present. It may be null.
  std::unique_ptr<Reel> past;
};

// Thread-safe, but only one thread at a time may be in Deliver.
class Audience final : public Watcher::Host,
                       public std::enable_shared_from_this<Audience> {
 public:
  struct Hooks {
    // Asks for a call of Offer, or says that there is room again or nobody
    // left.
    std::function<void()> wake_world;
    // Asks for a call of Deliver.
    std::function<void()> wake_delivery;
    std::function<Clock::time_point()> now;
  };

  Audience(const StreamLimits& limits, std::shared_ptr<ResourceCatalog> catalog,
           Hooks hooks);

  // The watcher's first frame of the present is that of the next Offer.
  absl::Status Join(const WatcherPtr& watcher, Ticket ticket);
  void Acknowledge(const std::string& id, uint64_t messages);

  // Whether the world may change without an `every` watcher losing a frame.
  bool HasRoom() const;

  // Lets go of the present before the world changes, so that the change need
  // not copy what has already been delivered.
  void ReleasePresent();

  // For a revision that no step has led to.
  void NoteJump(uint64_t revision) { last_jump_ = revision; }

  // Shows the present to those who want it. Call it after every change, unless
  // nobody watches. A `busy` world has more to do at once, and spares only a
  // small share of its time for `latest` watchers.
  void Offer(const World& world, const v1::Session& session, bool busy);

  // Writes to watchers until none is ready or it is `until`. Returns when to
  // call again, or nothing once the audience is closed and all have gone.
  std::optional<Clock::time_point> Deliver(Clock::time_point until);

  // Ends each stream with OK once it has been brought up to this last state.
  void Close(const World& world, const v1::Session& session);
  // Ends each stream now.
  void Abort(const absl::Status& status);
  // The same, but others may join later.
  void Dismiss(const absl::Status& status);

  int size() const { return size_; }

 private:
  struct Picture;
  struct Moment;
  struct Seat;

  void OnWritten(Watcher* watcher) override;
  void OnLeft(Watcher* watcher) override;

  // These need `mutex_`.
  void Notice(const v1::Session& session);
  bool Wants(const Seat& seat) const;
  bool IsFull(const Seat& seat) const;
  void Publish(const World& world, const v1::Session& session);
  void Hand(const std::shared_ptr<Seat>& seat);
  // Sees to a seat that may have become able to take more.
  void Serve(const std::shared_ptr<Seat>& seat);
  void MarkReady(const std::shared_ptr<Seat>& seat);
  void Unseat(Seat& seat);

  // Returns whether any watcher was ready.
  bool DeliverOne();
  absl::StatusOr<absl::Cord> Compose(const Moment& moment, Seat& seat);
  // Returns whether it wrote a message.
  absl::StatusOr<bool> WriteNext(const Moment* moment, Seat& seat);
  // Ends the rests that are over, and the streams that are finished or stalled.
  std::optional<Clock::time_point> Sweep();

  const StreamLimits limits_;
  const std::shared_ptr<ResourceCatalog> catalog_;
  const Hooks hooks_;
  // For Deliver alone.
  Arena arena_;

  mutable std::mutex mutex_;
  std::map<Watcher*, std::shared_ptr<Seat>> seats_;
  // Those with a window, by their id.
  std::map<std::string, std::shared_ptr<Seat>> windowed_;
  // Those that have had their share of frames, by when that ends.
  std::multimap<Clock::time_point, std::weak_ptr<Seat>> resting_;
  std::atomic<int> size_ = 0;
  std::atomic<uint64_t> last_jump_ = 0;
  int every_count_ = 0;
  // Seats with a moment waiting and no write in progress.
  std::deque<std::shared_ptr<Seat>> ready_;
  // The session as last offered, and a count of the changes that it has seen.
  v1::Session noticed_;
  uint64_t version_ = 1;
  // Null unless somebody wanted the present version.
  std::shared_ptr<const Moment> present_;
  // When a busy world next stops for `latest` watchers.
  Clock::time_point next_glimpse_;
  bool closed_ = false;
};

}  // namespace kinema::stream

#endif  // KINEMA_SERVER_STREAM_AUDIENCE_H_
