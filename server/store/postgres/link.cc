#include "server/store/postgres/link.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "core/base/status.h"

namespace kinema::store::postgres {
namespace {

constexpr int kMostConnections = 6;
constexpr std::chrono::seconds kLongestSilence(30);

}  // namespace

Member Lease::holder() const {
  const std::scoped_lock lock(mutex_);
  return holder_;
}

int64_t Lease::CurrentTerm() const {
  const std::scoped_lock lock(mutex_);
  return given_up_.empty() && Clock::now() < end_ ? holder_.term : 0;
}

std::string Lease::why_given_up() const {
  const std::scoped_lock lock(mutex_);
  return given_up_;
}

void Lease::Begin(Member holder) {
  const std::scoped_lock lock(mutex_);
  holder_ = std::move(holder);
  end_ = {};
  given_up_.clear();
}

void Lease::ExtendTo(Clock::time_point end) {
  const std::scoped_lock lock(mutex_);
  end_ = end;
}

void Lease::GiveUp(const std::string& why) {
  const std::scoped_lock lock(mutex_);
  if (given_up_.empty()) given_up_ = why;
}

absl::StatusOr<std::unique_ptr<Connection>> Link::Connect() const {
  return Connection::Open(url_, lease_time_,
                          [](std::chrono::milliseconds silence) {
                            return silence < kLongestSilence;
                          });
}

bool Link::IsWorthWaiting(std::chrono::milliseconds silence) {
  if (silence >= lease_time_ && lease_.CurrentTerm() == 0)
    lease_.GiveUp("the store did not answer");
  return !lease_.is_given_up();
}

absl::Status Link::TryOnce(Work work) {
  std::unique_ptr<Connection> connection;
  {
    std::unique_lock lock(mutex_);
    returned_.wait(lock, [this] { return lent_ < kMostConnections; });
    if (lease_.is_given_up()) {
      // The turn passes to the next who waits.
      returned_.notify_one();
      return Lapsed();
    }
    ++lent_;
    if (!idle_.empty()) {
      connection = std::move(idle_.back());
      idle_.pop_back();
    }
  }
  // After an exception it may be within a transaction.
  bool reusable = false;
  const absl::Cleanup give_back = [&] {
    const std::scoped_lock lock(mutex_);
    --lent_;
    if (reusable) {
      idle_.push_back(std::move(connection));
    } else if (connection) {
      // Whatever broke one has most likely broken them all.
      idle_.clear();
    }
    returned_.notify_one();
  };
  if (!connection) {
    KINEMA_ASSIGN_OR_RETURN(
        connection,
        Connection::Open(url_, lease_time_,
                         std::bind_front(&Link::IsWorthWaiting, this)));
  }
  absl::Status status = work(*connection);
  reusable = connection->is_sound() && !absl::IsUnavailable(status);
  return status;
}

absl::Status Link::Do(Work work) {
  using std::chrono::milliseconds;
  // It counts from the first failure, since long work is no sign of trouble.
  std::optional<Lease::Clock::time_point> end;
  for (milliseconds pause(1); !lease_.is_given_up();
       pause = std::min(2 * pause, milliseconds(100))) {
    absl::Status status = TryOnce(work);
    // Such an error would say that nothing was done, but an earlier attempt may
    // have been.
    const bool in_doubt =
        end && (absl::IsResourceExhausted(status) || absl::IsInternal(status));
    if (!absl::IsUnavailable(status) && !in_doubt) return status;
    if (!end) end = Lease::Clock::now() + lease_time_;
    if (in_doubt || Lease::Clock::now() >= *end) {
      lease_.GiveUp("the store failed: " + std::string(status.message()));
    } else {
      std::this_thread::sleep_for(pause);
    }
  }
  return Lapsed();
}

absl::Status Link::Transact(Work work) {
  return Do(
      [&](Connection& db) { return db.Transact([&] { return work(db); }); });
}

absl::StatusOr<Rows> Link::Query(const char* sql,
                                 std::initializer_list<Value> values) {
  absl::StatusOr<Rows> rows;
  KINEMA_RETURN_IF_ERROR(Do([&](Connection& db) {
    rows = db.Query(sql, values);
    return rows.status();
  }));
  return rows;
}

}  // namespace kinema::store::postgres
