#ifndef KINEMA_SERVER_SESSION_PACER_H_
#define KINEMA_SERVER_SESSION_PACER_H_

#include <chrono>
#include <cstdint>

namespace kinema::session {

// Says when a playing world's steps are due, and measures how it keeps up. A
// step that is a little late is made up for; time lost in a stall is not.
class Pacer {
 public:
  using Time = std::chrono::steady_clock::time_point;

  // How often the speed is measured.
  static constexpr std::chrono::milliseconds kWindow{500};

  Pacer(double rate, double speed, Time now);

  // When the next step is due, or a time before that if it is very far off.
  Time NextStep(Time now) const;

  void Stepped(Time now);
  // A step is due, but the world cannot take it.
  void Held(Time now);

  double speed() const { return speed_; }
  double achieved_speed() const { return achieved_speed_; }
  bool running_slow() const { return running_slow_; }

 private:
  double SinceStart(Time time) const;
  void Measure(double now);

  double rate_;
  double speed_;
  Time start_;
  // Seconds since `start_`, which unlike ticks cannot overflow at any speed.
  double due_;
  double window_start_ = 0;
  int64_t window_steps_ = 0;
  bool lost_time_ = false;
  double achieved_speed_ = 0;
  bool running_slow_ = false;
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_PACER_H_
