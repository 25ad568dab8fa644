// The calls that change a world, and so take turns.

#ifndef KINEMA_SERVER_SESSION_TURNS_H_
#define KINEMA_SERVER_SESSION_TURNS_H_

#include <memory>
#include <optional>

#include "kinema/v1/service.pb.h"
#include "server/session/call.h"
#include "server/session/stage.h"

namespace kinema::session {

class Turn {
 public:
  // A reply, or nothing while there is more to do.
  using Outcome = std::optional<Reply>;

  virtual ~Turn() = default;

  // Does a piece of the work, which makes at most one revision.
  virtual Outcome Take(Stage& stage) = 0;
  // Whether it is on its way to another step.
  virtual bool IsUnderWay() const { return false; }
  virtual bool YieldsToPause() const { return true; }
};

std::unique_ptr<Turn> MakeTurn(RequestPtr<v1::StepSessionRequest> request);
std::unique_ptr<Turn> MakeTurn(RequestPtr<v1::EditSessionRequest> request);
std::unique_ptr<Turn> MakeTurn(RequestPtr<v1::PlaySessionRequest> request);
std::unique_ptr<Turn> MakeTurn(RequestPtr<v1::SeekSessionRequest> request);

// Finds the request's receipt, and unless it is a repeat checks its revision.
template <typename Request>
absl::StatusOr<Receipts::Found> Admit(const Request& request,
                                      const Stage& stage) {
  absl::StatusOr<Receipts::Found> found =
      stage.receipts().Find(request.request_id(), request);
  if (!found.ok() || found->is_repeat || !request.has_expected_revision())
    return found;
  const absl::Status current = stage.CheckRevision(request.expected_revision());
  return current.ok() ? found : current;
}

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_TURNS_H_
