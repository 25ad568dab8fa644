// Carries an ErrorDetail in a status, within a program and across the wire.

#ifndef KINEMA_PROTO_WIRE_ERROR_DETAIL_H_
#define KINEMA_PROTO_WIRE_ERROR_DETAIL_H_

#include <string>

#include "absl/status/status.h"
#include "kinema/v1/source.pb.h"

namespace kinema::v1 {
class Error;
}  // namespace kinema::v1

namespace kinema::wire {

absl::Status WithDetail(absl::Status status, const v1::ErrorDetail& detail);

// Empty if the status has none.
v1::ErrorDetail DetailOf(const absl::Status& status);

// The status as a serialised `google.rpc.Status`, which is what gRPC's
// `error_details` holds; empty if it has no detail.
std::string EncodeStatusDetails(const absl::Status& status);

// A status from the three parts of gRPC's.
absl::Status DecodeStatus(int code, const std::string& message,
                          const std::string& details);

// Whether a call that its caller did not cancel ended so because the server, or
// the way to it, was lost.
bool IsLoss(int code, const std::string& message);

// For the calls whose parts fail one by one.
v1::Error ToMessage(const absl::Status& status);
absl::Status ToStatus(const v1::Error& error);

}  // namespace kinema::wire

#endif  // KINEMA_PROTO_WIRE_ERROR_DETAIL_H_
