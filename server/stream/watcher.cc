#include "server/stream/watcher.h"

#include <utility>

namespace kinema::stream {

void Watcher::Written() {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<Host> host = host_.lock();
  lock.unlock();
  if (host) host->OnWritten(this);
}

void Watcher::Leave() {
  std::unique_lock lock(mutex_);
  left_ = true;
  const std::shared_ptr<Host> host = host_.lock();
  lock.unlock();
  if (host) host->OnLeft(this);
}

absl::Status Watcher::Attach(std::weak_ptr<Host> host) {
  const std::scoped_lock lock(mutex_);
  if (left_) return absl::CancelledError("the watcher has left");
  host_ = std::move(host);
  return absl::OkStatus();
}

}  // namespace kinema::stream
