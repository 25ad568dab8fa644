#ifndef KINEMA_SERVER_RPC_OUTBOX_H_
#define KINEMA_SERVER_RPC_OUTBOX_H_

#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>

namespace grpc {
class Alarm;
}  // namespace grpc

namespace kinema::rpc {

// Starts the writes of streams. gRPC wakes a thread of its own for each write
// that ends, which costs as much as the write. So when a frame goes to many
// watchers, the rest of the writes are left to those threads once they are
// awake. Thread-safe.
class Outbox : public std::enable_shared_from_this<Outbox> {
 public:
  Outbox();
  ~Outbox();

  // `start` is called now or very soon.
  void Post(std::function<void()> start);
  // From the callback of each write that has ended.
  void Help();

 private:
  void StartSome();
  // Needs `mutex_`.
  void SetAlarm();

  std::mutex mutex_;
  std::deque<std::function<void()>> waiting_;
  uint64_t started_ = 0;
  // That of the latest write, if none has ended since.
  std::chrono::steady_clock::time_point last_start_;
  // Set while any wait, for when no write ends.
  std::unique_ptr<grpc::Alarm> alarm_;
};

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_OUTBOX_H_
