#ifndef KINEMA_CLIENT_SDK_DRIVER_H_
#define KINEMA_CLIENT_SDK_DRIVER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "client/sdk/client.h"
#include "kinema/v1/step.pb.h"

namespace kinema::sdk {

// Steps sessions in lock-step on one stream, which costs less than a call for
// each step. The client's `timeout` does not apply. Not thread-safe.
class Driver {
 public:
  explicit Driver(Client client);
  Driver(Driver&& other) noexcept;
  Driver& operator=(Driver&& other) noexcept;
  ~Driver();

  // As Client::Step, and fit for further use after any error.
  absl::StatusOr<v1::StepSessionResponse> Step(
      const v1::StepSessionRequest& request);

 private:
  struct Stream;

  absl::Status Exchange(v1::DriveSessionResponse& response);

  Client client_;
  v1::DriveSessionRequest request_;
  // Null until it is needed, and after it has broken.
  std::unique_ptr<Stream> stream_;
};

}  // namespace kinema::sdk

#endif  // KINEMA_CLIENT_SDK_DRIVER_H_
