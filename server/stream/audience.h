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

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "core/base/arena.h"
#include "core/engine/world.h"
#include "kinema/v1/service.pb.h"
#include "server/stream/frame_encoder.h"
#include "server/stream/limits.h"
#include "server/stream/resources.h"
#include "server/stream/watcher.h"

namespace kinema::stream {

using Clock = std::chrono::steady_clock;

// About what a copy of `world` costs by the time the original has stepped and
// so stopped sharing its data.
std::chrono::duration<double> CostOfCopy(const World& world);

// Thread-safe, but only one thread at a time may be in Deliver.
class Audience : public std::enable_shared_from_this<Audience> {
 public:
  struct Hooks {
    // Asks for a call of Offer, or says that there is room again.
    std::function<void()> wake_world;
    // Asks for a call of Deliver.
    std::function<void()> wake_delivery;
    std::function<Clock::time_point()> now;
  };

  Audience(const StreamLimits& limits, std::shared_ptr<ResourceCatalog> catalog,
           Hooks hooks);

  // The watcher's first frame is that of the next Offer.
  absl::Status Join(const std::shared_ptr<Watcher>& watcher, View view,
                    bool every);

  // Whether the world may change without an `every` watcher losing a frame.
  bool HasRoom() const;

  // Lets go of the present before the world changes, so that the change need
  // not copy what has already been delivered.
  void ReleasePresent();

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

  int size() const { return size_; }

 private:
  friend class Watcher;
  struct Picture;
  struct Moment;
  struct Seat;

  void OnWritten(Watcher* watcher);
  void OnLeft(Watcher* watcher);

  // These need `mutex_`.
  void Notice(const v1::Session& session);
  bool Wants(const Seat& seat) const;
  bool IsFull(const Seat& seat) const;
  void Publish(const World& world, const v1::Session& session);
  void Hand(const std::shared_ptr<Seat>& seat);
  void MarkReady(const std::shared_ptr<Seat>& seat);
  void Unseat(Seat& seat);

  // Returns whether any watcher was ready.
  bool DeliverOne();
  absl::StatusOr<absl::Cord> Compose(const Moment& moment, Seat& seat);
  // Ends the streams that are finished or stalled.
  std::optional<Clock::time_point> Sweep();

  const StreamLimits limits_;
  const std::shared_ptr<ResourceCatalog> catalog_;
  const Hooks hooks_;
  // For Deliver alone.
  Arena arena_;

  mutable std::mutex mutex_;
  std::map<Watcher*, std::shared_ptr<Seat>> seats_;
  std::atomic<int> size_ = 0;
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
