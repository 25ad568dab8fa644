#include "server/session/call.h"

#include <utility>

#include "google/protobuf/message_lite.h"

namespace kinema::session {

absl::Cord Encoded(const google::protobuf::MessageLite& response) {
  return absl::Cord(response.SerializeAsString());
}

Call::~Call() {
  if (!answered_) Answer(absl::UnavailableError("the server dropped the call"));
}

void Call::Answer(Reply reply) {
  if (!answered_.exchange(true)) send_(std::move(reply));
}

void Call::Cancel(const absl::Status& why) {
  if (answered_.exchange(true)) return;
  {
    const std::scoped_lock lock(mutex_);
    if (on_cancel_) on_cancel_();
  }
  send_(why);
}

void Call::OnCancel(std::function<void()> notify) {
  const std::scoped_lock lock(mutex_);
  on_cancel_ = std::move(notify);
}

}  // namespace kinema::session
