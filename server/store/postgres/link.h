#ifndef KINEMA_SERVER_STORE_POSTGRES_LINK_H_
#define KINEMA_SERVER_STORE_POSTGRES_LINK_H_

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/store/postgres/connection.h"
#include "server/store/registry.h"

namespace kinema::store::postgres {

// What a server knows of its own term. Thread-safe.
class Lease {
 public:
  using Clock = std::chrono::steady_clock;

  Member holder() const;
  // 0 unless the term is current.
  int64_t CurrentTerm() const;
  // Empty unless it has been given up.
  std::string why_given_up() const;
  bool is_given_up() const { return !why_given_up().empty(); }

  void Begin(Member holder);
  void ExtendTo(Clock::time_point end);
  void GiveUp(const std::string& why);

 private:
  mutable std::mutex mutex_;
  Member holder_;
  Clock::time_point end_;
  std::string given_up_;
};

// A server's connections to its database, which ride out a restart of it.
// Thread-safe.
class Link {
 public:
  using Work = absl::FunctionRef<absl::Status(Connection&)>;

  Link(std::string url, std::chrono::milliseconds lease_time)
      : url_(std::move(url)), lease_time_(lease_time) {}

  std::chrono::milliseconds lease_time() const { return lease_time_; }
  Lease& lease() { return lease_; }

  // For work that does not depend on the lease, and is never long.
  absl::StatusOr<std::unique_ptr<Connection>> Connect() const;

  // These go on trying for a lease's time and then give the lease up, so their
  // work must be safe to do twice. A statement may take any time for as long as
  // the lease is renewed.
  absl::Status Do(Work work);
  absl::Status Transact(Work work);
  absl::StatusOr<Rows> Query(const char* sql,
                             std::initializer_list<Value> values = {});

 private:
  absl::Status TryOnce(Work work);
  bool IsWorthWaiting(std::chrono::milliseconds silence);

  const std::string url_;
  const std::chrono::milliseconds lease_time_;
  Lease lease_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<Connection>> idle_;
  int lent_ = 0;
};

}  // namespace kinema::store::postgres

#endif  // KINEMA_SERVER_STORE_POSTGRES_LINK_H_
