#ifndef KINEMA_SERVER_CLUSTER_CLERKS_H_
#define KINEMA_SERVER_CLUSTER_CLERKS_H_

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace kinema::cluster {

// Threads for work that waits for the database, which neither a transport's nor
// a session's thread should. Thread-safe.
class Clerks {
 public:
  explicit Clerks(int count);
  Clerks(const Clerks&) = delete;
  Clerks& operator=(const Clerks&) = delete;
  ~Clerks() { Stop(); }

  void Post(std::function<void()> task);
  // Finishes what has been posted. Later tasks run on their caller's thread.
  void Stop();

 private:
  void Work();

  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::function<void()>> tasks_;
  bool stopped_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace kinema::cluster

#endif  // KINEMA_SERVER_CLUSTER_CLERKS_H_
