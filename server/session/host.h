#ifndef KINEMA_SERVER_SESSION_HOST_H_
#define KINEMA_SERVER_SESSION_HOST_H_

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "kinema/v1/service.pb.h"
#include "server/scene/asset_library.h"
#include "server/session/call.h"
#include "server/session/executor.h"
#include "server/session/limits.h"
#include "server/session/session.h"

namespace kinema::session {

// A server's sessions, by name. Thread-safe.
class Host {
 public:
  // Stop the host, and then end the executor before the host and the library.
  Host(const HostLimits& limits, Executor& executor,
       scene::AssetLibrary& library);

  // These two load a scene on the calling thread, which may take long. A call
  // that is cancelled meanwhile leaves no session behind.
  absl::StatusOr<v1::ValidateSceneResponse> Validate(
      const v1::ValidateSceneRequest& request);
  absl::StatusOr<v1::CreateSessionResponse> Create(
      const v1::CreateSessionRequest& request, const Call& call);

  absl::StatusOr<std::shared_ptr<Session>> Find(const std::string& name) const;
  absl::StatusOr<v1::ListSessionsResponse> List(
      const v1::ListSessionsRequest& request) const;
  absl::StatusOr<v1::DeleteSessionResponse> Delete(
      const v1::DeleteSessionRequest& request);

  // Ends every session, and refuses all further calls, with UNAVAILABLE.
  void Stop();

 private:
  // These need `mutex_`.
  absl::Status CheckVacancy(const std::string& name) const;
  std::string FreeName(const std::string& stem) const;
  absl::Status NotFound(const std::string& name) const;

  const HostLimits limits_;
  Executor& executor_;
  scene::AssetLibrary& library_;
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Session>> sessions_;
  bool stopped_ = false;
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_HOST_H_
