// A session's frames at chosen moments, which may lie between its steps.

#ifndef KINEMA_CLIENT_FOOTAGE_FOOTAGE_H_
#define KINEMA_CLIENT_FOOTAGE_FOOTAGE_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

#include "absl/status/status.h"
#include "client/footage/snapshot.h"
#include "client/sdk/client.h"

namespace kinema::footage {

// Evenly spaced moments, measured in steps.
struct Moments {
  double At(size_t index) const {
    return first + static_cast<double>(index) * interval;
  }

  double first = 0, interval = 1;
  size_t count = 1;
};

class Footage {
 public:
  // `earlier` is null unless a lead was asked for.
  using Receive =
      std::function<absl::Status(const Snapshot& now, const Snapshot* earlier)>;

  // A session of one's `own` is stepped and rewound. Another is only read.
  Footage(sdk::Client client, v1::Session session, bool own)
      : client_(std::move(client)), session_(std::move(session)), own_(own) {}

  const v1::Session& session() const { return session_; }

  // `earlier` has the things of `now` as they stood `lead` steps before, which
  // is at most the interval.
  absl::Status Read(const Moments& moments, double lead,
                    const v1::FrameOptions& options, const Receive& receive);

 private:
  class Cutter;

  absl::Status StepThrough(Cutter& cutter, const v1::FrameOptions& options);
  absl::Status ReadPast(Cutter& cutter, const v1::FrameOptions& options);

  sdk::Client client_;
  v1::Session session_;
  bool own_;
};

}  // namespace kinema::footage

#endif  // KINEMA_CLIENT_FOOTAGE_FOOTAGE_H_
