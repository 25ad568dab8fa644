#ifndef KINEMA_SERVER_SESSION_STAGE_H_
#define KINEMA_SERVER_SESSION_STAGE_H_

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/base/arena.h"
#include "kinema/v1/service.pb.h"
#include "server/history/course.h"
#include "server/query/readings.h"
#include "server/session/call.h"
#include "server/session/facilities.h"
#include "server/session/pacer.h"
#include "server/session/query_desk.h"
#include "server/session/receipts.h"
#include "server/stream/audience.h"
#include "stored.pb.h"

namespace kinema::session {

history::Budget BudgetOf(const v1::SessionOptions& options,
                         const SessionLimits& limits);

// Sets all that a session's course says of it.
void DescribeCourse(const history::Course& course, v1::Session& session);
void RecordCourse(const history::Course& course, stored::Head& head);

// One session's world, awake or dormant, and all that must follow each change
// of it: the revision, the summary, the watchers and the queries. For the
// session's strand alone, but for Describe.
class Stage {
 public:
  using Warnings = std::vector<v1::Diagnostic>;

  // Without a course it is dormant.
  Stage(store::SessionId id, const stored::Head& head,
        std::optional<history::Course> course, Facilities& facilities);
  // Before all else.
  void Connect(Executor::Waker wake, Executor::Waker wake_delivery);

  v1::Session Describe() const;
  const v1::Session& summary() const { return summary_; }
  // Brings the summary up to date.
  void Refresh(bool stepping = false);

  bool awake() const { return course_.has_value(); }
  // Does a little of the work of coming back to where `head` was stored.
  absl::Status WakeSome(const stored::Head& head);
  void Sleep();
  // Forgets all since `head` was stored, and goes to sleep.
  void RollBack(const stored::Head& head, const absl::Status& cause);

  // Stops any play, for a world that is not to be had.
  void Abandon(const absl::Status& cause);

  // These and most of the rest need it awake.
  absl::Status Step();
  absl::StatusOr<Warnings> Edit(history::EditList edits,
                                const history::WorldCheck& check);
  // With the edits, or not at all.
  absl::StatusOr<Warnings> Reset(const v1::Reset& reset,
                                 history::EditList edits,
                                 const history::WorldCheck& check);
  void MoveTo(history::Cursor cursor, bool discard_future);

  void Play(double speed);
  void Pause();
  void PlayStep();
  // Null unless it is playing.
  Pacer* pacer() { return pacer_ ? &*pacer_ : nullptr; }

  absl::Status CheckRevision(uint64_t expected) const;
  // The greatest that there has been.
  uint64_t last_revision() const { return last_revision_; }
  const Receipts& receipts() const { return receipts_; }
  void AddReceipt(stored::Receipt receipt);
  void FinishReceipt(const std::string& request_id) {
    changed_ |= receipts_.Finish(request_id);
  }

  // Whether calls or play have changed anything since the last TakeHead.
  bool changed() const { return changed_; }
  stored::Head Head() const;
  stored::Head TakeHead();
  // Checkpoints in the background, as they fall due.
  void Tend() { course_->Tend(background_); }
  // Frees the memory that only work needs.
  void Rest();

  // `response` with the session, and the frame if `request` asks for one.
  template <typename Request, typename Response>
  Reply Respond(const Request& request, Response response,
                std::optional<int64_t> events_after = std::nullopt) {
    *response.mutable_session() = summary_;
    if (!request.has_frame()) return Encoded(response);
    return WithFrame(Encoded(response), Response::kFrameFieldNumber,
                     request.frame(), events_after);
  }

  history::Course& course() { return *course_; }
  const World& world() const { return course_->world(); }
  stream::Audience& audience() const { return *audience_; }
  const std::shared_ptr<stream::ResourceCatalog>& catalog() const {
    return catalog_;
  }
  QueryDesk& queries() { return queries_; }
  query::Readings& readings() { return readings_; }
  Facilities& facilities() const { return facilities_; }

 private:
  absl::StatusOr<history::Replay> StartWaking(const stored::Head& head) const;
  void FinishWaking(const stored::Head& head, bool reached);
  Reply WithFrame(absl::Cord reply, int field, const v1::FrameOptions& options,
                  std::optional<int64_t> events_after);
  void BeforeChange(bool may_remove_nodes);
  void AfterChange();
  void SetFault(const absl::Status& fault);
  // Returns whether the world had one.
  bool TakeWarning();

  const store::SessionId id_;
  const std::string request_id_;
  Facilities& facilities_;
  const std::shared_ptr<stream::ResourceCatalog> catalog_;
  std::shared_ptr<stream::Audience> audience_;
  history::Course::Background background_;

  mutable std::mutex mutex_;
  // Written on the strand, which may therefore read it without the lock.
  v1::Session summary_;

  std::optional<history::Course> course_;
  std::optional<history::Replay> waking_;
  uint64_t revision_;
  uint64_t last_revision_;
  double compute_seconds_;
  Receipts receipts_;
  bool changed_ = false;
  bool abandoned_ = false;
  std::optional<Pacer> pacer_;
  QueryDesk queries_;
  query::Readings readings_;
  Arena arena_;
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_STAGE_H_
