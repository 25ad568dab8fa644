#include "server/cluster/clerks.h"

#include <exception>
#include <utility>

#include "spdlog/spdlog.h"

namespace kinema::cluster {

Clerks::Clerks(int count) {
  for (int i = 0; i < count; ++i) threads_.emplace_back([this] { Work(); });
}

void Clerks::Post(std::function<void()> task) {
  std::unique_lock lock(mutex_);
  if (stopped_) {
    lock.unlock();
    task();
    return;
  }
  tasks_.push_back(std::move(task));
  posted_.notify_one();
}

void Clerks::Stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
  }
  posted_.notify_all();
  threads_.clear();
}

void Clerks::Work() {
  while (true) {
    std::unique_lock lock(mutex_);
    posted_.wait(lock, [this] { return stopped_ || !tasks_.empty(); });
    if (tasks_.empty()) return;
    const std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    try {
      task();
    } catch (const std::exception& error) {
      spdlog::error("cannot route a call: {}", error.what());
    }
  }
}

}  // namespace kinema::cluster
