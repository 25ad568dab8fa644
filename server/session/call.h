#ifndef KINEMA_SERVER_SESSION_CALL_H_
#define KINEMA_SERVER_SESSION_CALL_H_

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

#include "absl/status/statusor.h"
#include "absl/strings/cord.h"

namespace google::protobuf {
class MessageLite;
}  // namespace google::protobuf

namespace kinema::session {

// An encoded response, whose frame shares its bytes rather than copying them.
using Reply = absl::StatusOr<absl::Cord>;

absl::Cord Encoded(const google::protobuf::MessageLite& response);

// A unary call in progress, which is answered exactly once. Thread-safe.
class Call {
 public:
  explicit Call(std::function<void(Reply)> send) : send_(std::move(send)) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  // Fails the call if nothing has answered it.
  ~Call();

  // Only the first answer counts.
  void Answer(Reply reply);
  bool answered() const { return answered_; }

  // The client has given up, or its deadline has passed.
  void Cancel(
      const absl::Status& why = absl::CancelledError("the call was cancelled"));
  void OnCancel(std::function<void()> notify);

 private:
  const std::function<void(Reply)> send_;
  std::atomic<bool> answered_ = false;
  std::mutex mutex_;
  std::function<void()> on_cancel_;
};

using CallPtr = std::shared_ptr<Call>;

// Requests can be large, so they are shared rather than copied.
template <typename Request>
using RequestPtr = std::shared_ptr<const Request>;

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_CALL_H_
