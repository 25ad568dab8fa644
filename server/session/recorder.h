#ifndef KINEMA_SERVER_SESSION_RECORDER_H_
#define KINEMA_SERVER_SESSION_RECORDER_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "server/session/call.h"
#include "server/session/journal.h"
#include "server/session/stage.h"
#include "stored.pb.h"

namespace kinema::session {

// Watchers see revisions before they are stored. So that none comes twice after
// a crash, a session stores a ceiling this far ahead, and starts again from
// there.
inline constexpr uint64_t kRevisionLease = 1'000'000;

// Whether it has work to do though nobody calls it.
inline bool IsRestless(const v1::Session& session) {
  return session.speed() > 0 || session.options().expire_seconds() > 0;
}

// Keeps one session in the store, and holds its replies back until what they
// acknowledge is there. One commit is under way at a time. For the session's
// strand alone.
class Recorder {
 public:
  Recorder(store::SessionId id, int64_t fence, stored::Head head, Stage& stage,
           Executor::Waker wake);

  // As the store has it.
  const stored::Head& head() const { return head_; }
  bool busy() const { return flight_ != nullptr; }
  // Whether replies wait for a commit that has yet to start.
  bool owes() const { return !owed_.empty(); }
  // Whether the stage has anything that the store lacks.
  bool IsBehind() const;
  bool HasRevisionsToSpare() const;
  bool IsLeaseClosed() const { return ceiling_ == stage_.last_revision(); }

  // Now, or when the stage as it stands has been stored.
  void Answer(CallPtr call, Reply reply);

  // These two need it not to be busy. A `last` commit ends the lease.
  void Commit(bool last = false, Journal::Group* group = nullptr);
  void ExtendLease();

  // Takes the outcome of the commit under way, if that has ended. If changes
  // were lost with it, the stage goes back to what the store has.
  absl::Status Land();
  // Needs it not to be busy.
  void RollBack(const absl::Status& cause);
  void FailReplies(const absl::Status& status);

 private:
  struct Owed {
    CallPtr call;
    Reply reply;
  };
  struct Flight;

  void Launch(std::shared_ptr<Flight> flight, store::Change change,
              Journal::Group* group);

  const store::SessionId id_;
  const int64_t fence_;
  Stage& stage_;
  const Executor::Waker wake_;
  stored::Head head_;
  // The lower of the store's and that of the commit under way.
  uint64_t ceiling_;
  std::vector<Owed> owed_;
  std::shared_ptr<Flight> flight_;
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_RECORDER_H_
