#include "proto/wire/error_detail.h"

#include "absl/strings/cord.h"
#include "google/protobuf/any.pb.h"
#include "google/protobuf/unknown_field_set.h"
#include "kinema/v1/step.pb.h"

namespace kinema::wire {
namespace {

constexpr const char* kTypeUrl = "type.googleapis.com/kinema.v1.ErrorDetail";

// The fields of google.rpc.Status, whose schema Debian does not ship.
constexpr int kCodeField = 1;
constexpr int kMessageField = 2;
constexpr int kDetailsField = 3;

}  // namespace

absl::Status WithDetail(absl::Status status, const v1::ErrorDetail& detail) {
  status.SetPayload(kTypeUrl, absl::Cord(detail.SerializeAsString()));
  return status;
}

v1::ErrorDetail DetailOf(const absl::Status& status) {
  v1::ErrorDetail detail;
  const auto payload = status.GetPayload(kTypeUrl);
  if (payload.has_value() && !detail.ParseFromString(std::string(*payload)))
    detail.Clear();
  return detail;
}

std::string EncodeStatusDetails(const absl::Status& status) {
  const auto payload = status.GetPayload(kTypeUrl);
  if (!payload.has_value()) return "";
  google::protobuf::Any any;
  any.set_type_url(kTypeUrl);
  any.set_value(std::string(*payload));
  google::protobuf::UnknownFieldSet fields;
  fields.AddVarint(kCodeField, status.raw_code());
  fields.AddLengthDelimited(kMessageField, std::string(status.message()));
  fields.AddLengthDelimited(kDetailsField, any.SerializeAsString());
  std::string encoded;
  fields.SerializeToString(&encoded);
  return encoded;
}

absl::Status DecodeStatus(int code, const std::string& message,
                          const std::string& details) {
  absl::Status status(static_cast<absl::StatusCode>(code), message);
  google::protobuf::UnknownFieldSet fields;
  if (!fields.ParseFromString(details)) return status;
  for (int i = 0; i < fields.field_count(); ++i) {
    const google::protobuf::UnknownField& field = fields.field(i);
    google::protobuf::Any any;
    if (field.number() == kDetailsField &&
        field.type() == google::protobuf::UnknownField::TYPE_LENGTH_DELIMITED &&
        any.ParseFromString(field.length_delimited()) &&
        any.type_url() == kTypeUrl) {
      status.SetPayload(kTypeUrl, absl::Cord(any.value()));
    }
  }
  return status;
}

bool IsLoss(int code, const std::string& message) {
  switch (static_cast<absl::StatusCode>(code)) {
    // A server that stops cancels the calls that it has not answered.
    case absl::StatusCode::kCancelled:
    case absl::StatusCode::kUnavailable:
      return true;
    // A proxy resets the stream, or ends it without a status.
    case absl::StatusCode::kUnknown:
    case absl::StatusCode::kInternal:
      return message.starts_with("Stream removed") ||
             message == "No status received" ||
             message.find("RST_STREAM") != std::string::npos;
    default:
      return false;
  }
}

v1::Error ToMessage(const absl::Status& status) {
  v1::Error error;
  error.set_code(status.raw_code());
  error.set_message(std::string(status.message()));
  if (status.GetPayload(kTypeUrl)) *error.mutable_detail() = DetailOf(status);
  return error;
}

absl::Status ToStatus(const v1::Error& error) {
  const absl::Status status(error.code() == 0
                                ? absl::StatusCode::kUnknown
                                : static_cast<absl::StatusCode>(error.code()),
                            error.message());
  return error.has_detail() ? WithDetail(status, error.detail()) : status;
}

}  // namespace kinema::wire
