#include "server/stream/audience.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/names.h"
#include "core/base/status.h"
#include "proto/wire/error_detail.h"
#include "server/stream/copy_cost.h"
#include "server/stream/draft.h"
#include "server/stream/guarded.h"

namespace kinema::stream {
namespace {

using Seconds = std::chrono::duration<double>;

// A busy world gives `latest` watchers at most a tenth of its time, and no more
// frames than a screen can show.
constexpr double kWorkPerGlimpse = 10;
constexpr Seconds kShortestGlimpseGap(1.0 / 120);

absl::Status Stalled(uint64_t resume_step, Clock::duration timeout) {
  v1::ErrorDetail detail;
  detail.set_resume_step(resume_step);
  return wire::WithDetail(absl::DeadlineExceededError(fmt::format(
                              "the watcher read nothing for {:g} s and was "
                              "dropped before step {} (--stall-timeout)",
                              Seconds(timeout).count(), resume_step)),
                          detail);
}

}  // namespace

// The world at one revision.
struct Audience::Picture {
  Picture(const World& original, uint64_t at_revision, ResourceCatalog& catalog,
          size_t max_frame_bytes)
      : world(original),
        revision(at_revision),
        state_bytes(world.StateBytes()),
        encoder(world, revision, catalog, max_frame_bytes) {}

  const World world;
  const uint64_t revision;
  const size_t state_bytes;
  // For Deliver alone.
  FrameEncoder encoder;
};

// What one message shows. A change of activity makes a new moment of the same
// picture.
struct Audience::Moment {
  absl::Cord session;
  std::shared_ptr<Picture> picture;
};

struct Audience::Seat : Ticket {
  WatcherPtr watcher;

  // At most one for a `latest` watcher.
  std::deque<std::shared_ptr<const Moment>> backlog;
  // The last version that was handed to it.
  uint64_t version = 0;
  uint64_t messages = 0;
  uint64_t acknowledged = 0;
  bool seated = true;
  bool ready = false;
  bool writing = false;
  bool resting = false;
  bool catching_up = false;

  // For Deliver alone.
  Clock::time_point write_start;
  Reader reader;
  uint64_t sent_revision = 0;

  bool IsHeld() const {
    return writing || resting ||
           (window > 0 && messages >= acknowledged + window);
  }

  uint64_t FirstStepMissed() const {
    if (catching_up) return past->step();
    for (const auto& moment : backlog) {
      if (moment->picture->revision != sent_revision)
        return moment->picture->world.step();
    }
    return reader.step.value_or(0) + 1;
  }
};

Audience::Audience(const StreamLimits& limits,
                   std::shared_ptr<ResourceCatalog> catalog, Hooks hooks)
    : limits_(limits), catalog_(std::move(catalog)), hooks_(std::move(hooks)) {}

absl::Status Audience::Join(const WatcherPtr& watcher, Ticket ticket) {
  const std::scoped_lock lock(mutex_);
  if (size_ >= limits_.max_watchers) {
    return TooLarge(
        "the session has {} watchers, which is the limit (--max-watchers)",
        limits_.max_watchers);
  }
  if (ticket.window > 0 && windowed_.contains(ticket.id))
    return absl::AlreadyExistsError("watch_id: another watch has " +
                                    Quoted(ticket.id));
  KINEMA_RETURN_IF_ERROR(watcher->Attach(weak_from_this()));
  const auto seat = std::make_shared<Seat>(Seat{std::move(ticket), watcher});
  seats_[watcher.get()] = seat;
  if (seat->window > 0) windowed_[seat->id] = seat;
  seat->catching_up = seat->past != nullptr;
  if (seat->catching_up) MarkReady(seat);
  ++size_;
  if (seat->every) ++every_count_;
  next_glimpse_ = {};
  return absl::OkStatus();
}

void Audience::Unseat(Seat& seat) {
  if (!std::exchange(seat.seated, false)) return;
  seat.backlog.clear();
  if (--size_ == 0) present_.reset();
  if (seat.every) --every_count_;
  if (seat.every || size_ == 0) hooks_.wake_world();
  if (seat.window > 0) windowed_.erase(seat.id);
  seats_.erase(seat.watcher.get());
}

void Audience::OnLeft(Watcher* watcher) {
  const std::scoped_lock lock(mutex_);
  const auto found = seats_.find(watcher);
  if (found == seats_.end()) return;
  const std::shared_ptr<Seat> seat = found->second;
  Unseat(*seat);
  if (seats_.empty()) hooks_.wake_delivery();
}

void Audience::OnWritten(Watcher* watcher) {
  const std::scoped_lock lock(mutex_);
  const auto found = seats_.find(watcher);
  if (found == seats_.end()) return;
  found->second->writing = false;
  Serve(found->second);
}

void Audience::Acknowledge(const std::string& id, uint64_t messages) {
  const std::scoped_lock lock(mutex_);
  const auto found = windowed_.find(id);
  if (found == windowed_.end()) return;
  Seat& seat = *found->second;
  seat.acknowledged = std::clamp(messages, seat.acknowledged, seat.messages);
  Serve(found->second);
}

void Audience::Serve(const std::shared_ptr<Seat>& seat) {
  if (!seat->backlog.empty() || seat->catching_up) {
    MarkReady(seat);
  } else if (closed_) {
    hooks_.wake_delivery();
  } else if (Wants(*seat) && present_) {
    Hand(seat);
  } else if (Wants(*seat)) {
    hooks_.wake_world();
  }
}

bool Audience::Wants(const Seat& seat) const {
  if (seat.version == version_) return false;
  if (!seat.every) return closed_ || !seat.IsHeld();
  const auto step = static_cast<int64_t>(noticed_.step());
  return (step >= seat.first_step || last_jump_ > seat.seen_revision) &&
         step % seat.step_interval == 0;
}

bool Audience::IsFull(const Seat& seat) const {
  if (!seat.every || seat.backlog.empty()) return false;
  const size_t frames = seat.backlog.size();
  return frames >= limits_.backlog_frames ||
         frames * seat.backlog.back()->picture->state_bytes >=
             limits_.backlog_bytes;
}

bool Audience::HasRoom() const {
  if (size_ == 0) return true;
  const std::scoped_lock lock(mutex_);
  return every_count_ == 0 ||
         std::ranges::none_of(
             seats_, [&](const auto& entry) { return IsFull(*entry.second); });
}

void Audience::MarkReady(const std::shared_ptr<Seat>& seat) {
  if (seat->writing || seat->ready) return;
  ready_.push_back(seat);
  seat->ready = true;
  if (ready_.size() == 1) hooks_.wake_delivery();
}

void Audience::Hand(const std::shared_ptr<Seat>& seat) {
  if (!seat->every) {
    seat->backlog.clear();
  } else if (IsFull(*seat) && seat->backlog.back()->picture->revision ==
                                  present_->picture->revision) {
    // Changes of activity do not wait for room, so they must not pile up.
    seat->backlog.pop_back();
  }
  seat->backlog.push_back(present_);
  seat->version = version_;
  // From here on it follows a seek back.
  seat->first_step = 0;
  MarkReady(seat);
  // Deliver then sets the time at which it counts as stalled.
  if (IsFull(*seat)) hooks_.wake_delivery();
}

void Audience::ReleasePresent() {
  if (size_ == 0) return;
  const std::scoped_lock lock(mutex_);
  present_.reset();
}

void Audience::Notice(const v1::Session& session) {
  if (session.revision() == noticed_.revision() &&
      session.activity() == noticed_.activity() &&
      session.speed() == noticed_.speed() &&
      session.running_slow() == noticed_.running_slow() &&
      session.fault() == noticed_.fault() &&
      session.warning() == noticed_.warning()) {
    return;
  }
  noticed_ = session;
  ++version_;
}

void Audience::Publish(const World& world, const v1::Session& session) {
  std::shared_ptr<Picture> picture;
  if (present_ && present_->picture->revision == session.revision())
    picture = present_->picture;
  present_.reset();
  const auto wants = [&](const auto& entry) { return Wants(*entry.second); };
  if (!picture) {
    if (std::ranges::none_of(seats_, wants)) return;
    picture = std::make_shared<Picture>(world, session.revision(), *catalog_,
                                        limits_.max_frame_bytes);
    const Seconds cost =
        CostOfCopy(picture->state_bytes, world.model().node_count());
    next_glimpse_ =
        hooks_.now() + std::chrono::duration_cast<Clock::duration>(std::max(
                           kShortestGlimpseGap, kWorkPerGlimpse * cost));
  }
  present_ = std::make_shared<Moment>(Moment{
      AsField(v1::WatchSessionResponse::kSessionFieldNumber, Draft(session)),
      std::move(picture)});
  for (const auto& entry : seats_) {
    if (wants(entry)) Hand(entry.second);
  }
}

void Audience::Offer(const World& world, const v1::Session& session,
                     bool busy) {
  const std::scoped_lock lock(mutex_);
  Notice(session);
  if (busy && every_count_ == 0 && hooks_.now() < next_glimpse_) {
    present_.reset();
  } else {
    Publish(world, session);
  }
}

void Audience::Close(const World& world, const v1::Session& session) {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  Notice(session);
  Publish(world, session);
  hooks_.wake_delivery();
}

void Audience::Abort(const absl::Status& status) {
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
  }
  Dismiss(status);
}

void Audience::Dismiss(const absl::Status& status) {
  std::unique_lock lock(mutex_);
  const auto seats = seats_;
  for (const auto& [watcher, seat] : seats) Unseat(*seat);
  hooks_.wake_delivery();
  lock.unlock();
  for (const auto& [watcher, seat] : seats) watcher->End(status);
}

absl::StatusOr<absl::Cord> Audience::Compose(const Moment& moment, Seat& seat) {
  absl::Cord message = moment.session;
  Picture& picture = *moment.picture;
  if (picture.revision == seat.sent_revision) return message;
  KINEMA_ASSIGN_OR_RETURN(
      absl::Cord frame,
      picture.encoder.Encode(v1::WatchSessionResponse::kFrameFieldNumber,
                             seat.view, seat.reader, arena_));
  message.Append(std::move(frame));
  seat.sent_revision = picture.revision;
  return message;
}

absl::StatusOr<bool> Audience::WriteNext(const Moment* moment, Seat& seat) {
  std::optional<absl::Cord> message;
  if (moment != nullptr) {
    KINEMA_ASSIGN_OR_RETURN(message, Compose(*moment, seat));
  } else {
    KINEMA_ASSIGN_OR_RETURN(message,
                            seat.past->Advance(seat.view, seat.reader));
    if (seat.past->done()) {
      const std::unique_ptr<Reel> finished = std::move(seat.past);
      const std::scoped_lock lock(mutex_);
      seat.catching_up = false;
    }
  }
  if (!message) return false;
  seat.write_start = hooks_.now();
  seat.watcher->Write(*std::move(message));
  return true;
}

bool Audience::DeliverOne() {
  std::unique_lock lock(mutex_);
  if (ready_.empty()) return false;
  const std::shared_ptr<Seat> seat = std::move(ready_.front());
  ready_.pop_front();
  seat->ready = false;
  if (!seat->seated) return true;
  std::shared_ptr<const Moment> moment;
  if (!seat->catching_up) {
    if (IsFull(*seat)) hooks_.wake_world();
    moment = std::move(seat->backlog.front());
    seat->backlog.pop_front();
  }
  seat->writing = true;
  ++seat->messages;
  if (seat->period > Clock::duration() &&
      moment->picture->revision != seat->sent_revision) {
    // Rests end on a common beat, so watchers of one rate get the same frames.
    const Clock::time_point now = hooks_.now();
    seat->resting = true;
    resting_.emplace(now - now.time_since_epoch() % seat->period + seat->period,
                     seat);
  }
  lock.unlock();

  const absl::StatusOr<bool> wrote =
      Guarded([&] { return WriteNext(moment.get(), *seat); });
  if (!wrote.ok()) {
    OnLeft(seat->watcher.get());
    seat->watcher->End(wrote.status());
  } else if (!*wrote) {
    OnWritten(seat->watcher.get());
  }
  return true;
}

std::optional<Clock::time_point> Audience::Sweep() {
  const Clock::time_point now = hooks_.now();
  std::optional<Clock::time_point> next = Clock::time_point::max();
  std::vector<std::pair<std::shared_ptr<Seat>, absl::Status>> ended;
  std::unique_lock lock(mutex_);
  for (; !resting_.empty() && resting_.begin()->first <= now;
       resting_.erase(resting_.begin())) {
    const std::shared_ptr<Seat> seat = resting_.begin()->second.lock();
    if (!seat || !seat->seated) continue;
    seat->resting = false;
    Serve(seat);
  }
  if (!resting_.empty()) next = resting_.begin()->first;
  if (closed_ || every_count_ > 0) {
    for (const auto& [watcher, seat] : seats_) {
      const Clock::time_point limit = seat->write_start + limits_.stall_timeout;
      if (closed_ && seat->backlog.empty() && !seat->catching_up) {
        ended.emplace_back(seat, absl::OkStatus());
      } else if (!seat->writing || !(closed_ || IsFull(*seat))) {
        continue;
      } else if (now < limit) {
        next = std::min(*next, limit);
      } else {
        ended.emplace_back(seat, seat->every ? Stalled(seat->FirstStepMissed(),
                                                       limits_.stall_timeout)
                                             : absl::OkStatus());
      }
    }
  }
  for (const auto& [seat, status] : ended) Unseat(*seat);
  if (!ready_.empty()) next = now;
  if (seats_.empty()) arena_ = Arena();
  if (seats_.empty() && closed_) next.reset();
  lock.unlock();
  for (const auto& [seat, status] : ended) seat->watcher->End(status);
  return next;
}

std::optional<Clock::time_point> Audience::Deliver(Clock::time_point until) {
  while (DeliverOne() && hooks_.now() < until) {
  }
  return Sweep();
}

}  // namespace kinema::stream
