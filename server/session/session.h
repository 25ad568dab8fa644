#ifndef KINEMA_SERVER_SESSION_SESSION_H_
#define KINEMA_SERVER_SESSION_SESSION_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "kinema/v1/service.pb.h"
#include "server/session/call.h"
#include "server/session/facilities.h"
#include "server/session/journal.h"
#include "server/session/pump.h"
#include "server/session/recorder.h"
#include "server/session/stage.h"
#include "server/session/turns.h"

namespace kinema::session {

absl::Status Moving(const std::string& name);

// One world and those who drive and watch it. Any thread may call it; the calls
// return at once, and the work is done on the session's strand.
//
// Step, Edit, Seek and Play take turns in order of arrival. The other calls are
// served at the next step boundary, even in the middle of a turn.
class Session {
 public:
  using Group = std::shared_ptr<Journal::Group>;

  // Without a course, it is one that the store holds. Its work goes on until
  // Delete or Stop.
  static std::shared_ptr<Session> Start(store::SessionId id, int64_t fence,
                                        const stored::Head& head,
                                        std::optional<history::Course> course,
                                        Facilities& facilities);

  store::SessionId id() const { return id_; }
  int64_t fence() const { return fence_; }
  const std::string& name() const { return name_; }
  bool is_stored() const { return stored_; }
  // Never waits for a step.
  v1::Session Describe() const { return stage_.Describe(); }

  // These are in session_calls.cc.
  void Get(RequestPtr<v1::GetSessionRequest> request, const CallPtr& call);
  void Query(RequestPtr<v1::QuerySessionRequest> request, const CallPtr& call);
  void Step(RequestPtr<v1::StepSessionRequest> request, const CallPtr& call);
  // It is stored with the rest of the group, which may be null.
  void StepWith(RequestPtr<v1::StepSessionRequest> request, const CallPtr& call,
                Group group);
  void Edit(RequestPtr<v1::EditSessionRequest> request, const CallPtr& call);
  void Seek(RequestPtr<v1::SeekSessionRequest> request, const CallPtr& call);
  void Play(RequestPtr<v1::PlaySessionRequest> request, const CallPtr& call);
  // Also ends the Step, Seek and Play calls that came before it.
  void Pause(RequestPtr<v1::PauseSessionRequest> request, const CallPtr& call);
  void Watch(RequestPtr<v1::WatchSessionRequest> request,
             const stream::WatcherPtr& watcher);
  void Acknowledge(RequestPtr<v1::AcknowledgeWatchRequest> request,
                   const CallPtr& call);
  void ReadFrames(RequestPtr<v1::ReadFramesRequest> request,
                  const stream::WatcherPtr& watcher);
  // For one who may only view, and so must not crowd out those who control.
  void ViewFrames(RequestPtr<v1::ReadFramesRequest> request,
                  const stream::WatcherPtr& watcher);
  void Save(RequestPtr<v1::SaveSessionRequest> request,
            const stream::WatcherPtr& watcher);
  // Runs `visit` on the strand with the world awake, or else fails the call.
  void Visit(const CallPtr& call, std::function<absl::Status(Stage&)> visit);

  // Has it leave memory if it is stored and not in use.
  void MakeRoom();
  // Calls fail with NOT_FOUND, and watchers are brought up to the last state.
  void Delete();
  // Calls and watchers fail with `status`, and a stored session is
  // checkpointed.
  void Stop(const absl::Status& status);
  // The same, but nothing more is stored, for it may be another server's by
  // now.
  void Drop(const absl::Status& status);
  // In a cluster, a dormant session leaves its server. This puts that off, for
  // a call that is about to come, or returns false if it has left.
  bool Detain();

 private:
  // Work for the next step boundary.
  struct Errand {
    std::function<absl::Status()> run;
    std::function<void(const absl::Status&)> fail;
  };
  struct WaitingTurn {
    std::shared_ptr<Turn> turn;
    CallPtr call;
    Group group;
    bool begun = false;
  };
  struct Reading {
    std::weak_ptr<Pump> pump;
    bool for_viewer = false;
  };
  struct Ending {
    enum class Kind : uint8_t { kDeleted, kStopped, kLost, kLeft };
    Kind kind = Kind::kLost;
    absl::Status status;
  };
  using Time = Clock::time_point;

  Session(store::SessionId id, int64_t fence, const stored::Head& head,
          std::optional<history::Course> course, Facilities& facilities);

  void Submit(Errand errand);
  void SubmitTurn(std::unique_ptr<Turn> turn, const CallPtr& call,
                  Group group = nullptr);
  template <typename Request>
  void SubmitReader(RequestPtr<Request> request,
                    const stream::WatcherPtr& watcher, bool for_viewer = false);
  absl::Status TooManyWaiting(size_t calls) const;
  void RequestEnd(Ending ending);

  // The rest runs on the strand.
  std::optional<Time> RunSlice(Time until);
  // Each returns when there is more to do, or nothing if the session has ended.
  std::optional<Time> Work(Time until);
  std::optional<Time> Close(const Ending& ending);
  // Returns whether the strand may go on.
  bool TakeCommit();
  // Returns false while the session is being deleted.
  bool WakeSome();
  void RunErrands();
  absl::Status CheckRoomForReader(bool for_viewer);
  Time NextChange(Time now);
  void TakeTurn();
  void Answer(const CallPtr& call, Reply reply);
  Time Record(Time now, bool changing);
  Time Idle(Time now);
  Time Leave(Time now);
  // Returns whether the store has it whole, as far as it can.
  bool Settle();
  void FailTurns(const absl::Status& status);
  void FailErrands(const absl::Status& status);
  bool IsInUse();

  const store::SessionId id_;
  const int64_t fence_;
  const std::string name_;
  const bool stored_;
  Facilities& facilities_;
  // Set by Start, and constant from then on.
  Executor::Waker wake_;
  Stage stage_;

  mutable std::mutex mutex_;
  std::deque<Errand> errands_;
  std::optional<Ending> ending_;
  Time last_call_;
  bool pressed_ = false;

  // For the strand alone.
  std::optional<Recorder> recorder_;
  std::deque<WaitingTurn> turns_;
  // That of a turn which has ended, until the recorder is free to join it.
  Group group_;
  std::vector<Reading> readers_;
  // What made the world unfit for use, until it has been rolled back.
  absl::Status broken_;
  // Whether it is to wake only to be checkpointed, as after a crash.
  bool recovering_ = false;
  bool was_in_use_ = false;
  bool settled_ = false;
  bool dismissed_ = false;
  Time last_use_;
  Time next_record_;
  Time next_retry_;
  // Since when this server has had no room to wake it.
  std::optional<Time> cramped_;
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_SESSION_H_
