#ifndef KINEMA_SERVER_SESSION_QUERY_DESK_H_
#define KINEMA_SERVER_SESSION_QUERY_DESK_H_

#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "core/engine/world.h"
#include "kinema/v1/service.pb.h"
#include "server/session/call.h"
#include "server/session/executor.h"
#include "server/session/limits.h"

namespace kinema {
class RigSolids;
}  // namespace kinema

namespace kinema::query {
struct Still;
}  // namespace kinema::query

namespace kinema::session {

// One session's queries. Each call is answered on a strand of its own from a
// copy of the world, so however long it takes, the world steps on. For the
// session's strand alone.
class QueryDesk {
 public:
  QueryDesk(const SessionLimits& limits, Executor& executor)
      : limits_(limits), executor_(executor) {}

  // Sees to the call, or returns the error to give it.
  absl::Status Take(RequestPtr<v1::QuerySessionRequest> request,
                    const CallPtr& call, const World& world,
                    const v1::Session& session);

  // Must come with each change of the world.
  void NoteChange(bool may_remove_nodes);

  // Fails the calls in progress.
  void End(const absl::Status& status);

 private:
  const SessionLimits& limits_;
  Executor& executor_;
  // Null until somebody asks about the present.
  std::shared_ptr<const query::Still> present_;
  std::shared_ptr<RigSolids> rigs_;
  std::vector<std::weak_ptr<Call>> calls_;
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_QUERY_DESK_H_
