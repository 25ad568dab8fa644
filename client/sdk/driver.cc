#include "client/sdk/driver.h"

#include <functional>
#include <stop_token>
#include <utility>

#include "client/sdk/internal/channel.h"
#include "proto/wire/error_detail.h"

namespace kinema::sdk {

struct Driver::Stream {
  Stream(const Channel& channel, const v1::StepSessionRequest& first,
         const std::stop_token& stop)
      : cancel(stop, [this] { context.TryCancel(); }) {
    channel.Authorize(context);
    Channel::Address(first, context);
    turns = channel.stub().DriveSession(&context);
  }

  grpc::ClientContext context;
  std::stop_callback<std::function<void()>> cancel;
  std::unique_ptr<grpc::ClientReaderWriter<v1::DriveSessionRequest,
                                           v1::DriveSessionResponse>>
      turns;
};

Driver::Driver(Client client) : client_(std::move(client)) {}
Driver::Driver(Driver&& other) noexcept = default;
Driver& Driver::operator=(Driver&& other) noexcept = default;
Driver::~Driver() = default;

absl::Status Driver::Exchange(v1::DriveSessionResponse& response) {
  if (!stream_) {
    client_.channel_->AwaitReconnection(client_.options_);
    stream_ = std::make_unique<Stream>(*client_.channel_, request_.step(),
                                       client_.options_.stop);
  }
  // A write that fails still leaves the status to be read.
  stream_->turns->Write(request_);
  if (stream_->turns->Read(&response)) return absl::OkStatus();
  const grpc::Status ended = stream_->turns->Finish();
  stream_.reset();
  return ended.ok() ? absl::InternalError("the server ended the stream")
                    : client_.channel_->Explain(ended, client_.options_);
}

absl::StatusOr<v1::StepSessionResponse> Driver::Step(
    const v1::StepSessionRequest& request) {
  *request_.mutable_step() = request;
  MakeRetriable(*request_.mutable_step(), client_.options_);
  v1::DriveSessionResponse response;
  absl::Status status =
      Retrying(client_.options_, [&] { return Exchange(response); });
  if (!status.ok()) return status;
  if (response.has_error()) return wire::ToStatus(response.error());
  return std::move(*response.mutable_step());
}

}  // namespace kinema::sdk
