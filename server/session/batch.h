#ifndef KINEMA_SERVER_SESSION_BATCH_H_
#define KINEMA_SERVER_SESSION_BATCH_H_

#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "kinema/v1/service.pb.h"
#include "server/session/call.h"
#include "server/session/journal.h"
#include "server/session/session.h"

namespace kinema::session {

// A StepResult or a DriveSessionResponse, which are alike.
absl::Cord AsStepResult(const Reply& reply);

// Steps many sessions for one call. Thread-safe.
class Batcher {
 public:
  using Find = std::function<absl::StatusOr<std::shared_ptr<Session>>(
      const std::string&)>;

  // `journal` may be null.
  explicit Batcher(Journal* journal) : journal_(journal) {}

  // Sees to the call, or returns the error to give it.
  absl::Status Step(const RequestPtr<v1::StepSessionsRequest>& request,
                    const Find& find, const CallPtr& call);

 private:
  Journal* const journal_;
  // Sessions wait for each other's part of a commit, so all must meet batches
  // in the same order.
  std::mutex mutex_;
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_BATCH_H_
