#ifndef KINEMA_SERVER_STREAM_WATCHER_H_
#define KINEMA_SERVER_STREAM_WATCHER_H_

#include <memory>
#include <mutex>

#include "absl/status/status.h"
#include "absl/strings/cord.h"

namespace kinema::stream {

// The transport's end of one stream of responses.
class Watcher {
 public:
  // Whoever writes to it.
  class Host {
   public:
    virtual ~Host() = default;
    virtual void OnWritten(Watcher* watcher) = 0;
    virtual void OnLeft(Watcher* watcher) = 0;
  };

  virtual ~Watcher() = default;

  // Sends a response. No other follows until Written is called.
  virtual void Write(absl::Cord message) = 0;
  // Ends the stream, after the write in progress if there is one.
  virtual void End(absl::Status status) = 0;

  // The transport calls these, on any thread.
  void Written();
  void Leave();

  // Refuses if the watcher has already left.
  absl::Status Attach(std::weak_ptr<Host> host);

 private:
  std::mutex mutex_;
  std::weak_ptr<Host> host_;
  bool left_ = false;
};

using WatcherPtr = std::shared_ptr<Watcher>;

}  // namespace kinema::stream

#endif  // KINEMA_SERVER_STREAM_WATCHER_H_
