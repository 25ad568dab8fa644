#include "server/rpc/outbox.h"

#include <utility>

#include "grpcpp/alarm.h"

namespace kinema::rpc {
namespace {

// A write that has not ended by then is held up by its reader.
constexpr std::chrono::microseconds kUsualWrite(200);
constexpr std::chrono::milliseconds kLongestWait(2);
// Other calls wait for the thread meanwhile.
constexpr int kMostAtOnce = 32;

}  // namespace

Outbox::Outbox() = default;
Outbox::~Outbox() = default;

void Outbox::Post(std::function<void()> start) {
  const auto now = std::chrono::steady_clock::now();
  std::unique_lock lock(mutex_);
  if (waiting_.empty() && now > last_start_ + kUsualWrite) {
    last_start_ = now;
    lock.unlock();
    start();
    return;
  }
  waiting_.push_back(std::move(start));
  if (!alarm_) SetAlarm();
}

void Outbox::SetAlarm() {
  alarm_ = std::make_unique<grpc::Alarm>();
  alarm_->Set(std::chrono::system_clock::now() + kLongestWait,
              [self = shared_from_this(), started = started_](bool /*rang*/) {
                std::unique_lock lock(self->mutex_);
                const std::unique_ptr<grpc::Alarm> spent =
                    std::move(self->alarm_);
                if (self->waiting_.empty()) return;
                self->SetAlarm();
                const bool stuck = self->started_ == started;
                lock.unlock();
                if (stuck) self->StartSome();
              });
}

void Outbox::Help() {
  {
    const std::scoped_lock lock(mutex_);
    last_start_ = {};
  }
  StartSome();
}

void Outbox::StartSome() {
  for (int i = 0; i < kMostAtOnce; ++i) {
    std::unique_lock lock(mutex_);
    if (waiting_.empty()) return;
    const std::function<void()> start = std::move(waiting_.front());
    waiting_.pop_front();
    ++started_;
    last_start_ = std::chrono::steady_clock::now();
    lock.unlock();
    start();
  }
}

}  // namespace kinema::rpc
