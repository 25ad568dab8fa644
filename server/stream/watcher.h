#ifndef KINEMA_SERVER_STREAM_WATCHER_H_
#define KINEMA_SERVER_STREAM_WATCHER_H_

#include <memory>
#include <mutex>

#include "absl/status/status.h"
#include "absl/strings/cord.h"

namespace kinema::stream {

class Audience;

// The transport's end of one watch.
class Watcher {
 public:
  virtual ~Watcher() = default;

  // Sends a WatchSessionResponse. No other follows until Written is called.
  virtual void Write(absl::Cord message) = 0;
  // Ends the stream, after the write in progress if there is one.
  virtual void End(absl::Status status) = 0;

  // The transport calls these, on any thread.
  void Written();
  void Leave();

 private:
  friend class Audience;

  std::mutex mutex_;
  std::weak_ptr<Audience> audience_;
  bool left_ = false;
};

}  // namespace kinema::stream

#endif  // KINEMA_SERVER_STREAM_WATCHER_H_
