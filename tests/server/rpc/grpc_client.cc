#include "tests/server/rpc/grpc_client.h"

#include <chrono>
#include <thread>

#include "grpcpp/create_channel.h"
#include "grpcpp/generic/generic_stub.h"
#include "proto/wire/error_detail.h"
#include "proto/wire/limits.h"
#include "tests/support/matchers.h"

namespace kinema::test {

absl::Status FromGrpc(const grpc::Status& status) {
  return wire::DecodeStatus(status.error_code(), status.error_message(),
                            status.error_details());
}

GrpcClient::Watch::Watch(GrpcClient& client, const std::string& request)
    : reader_(client.stub_->WatchSession(
          &context_, FromText<v1::WatchSessionRequest>(request))) {}

std::optional<v1::WatchSessionResponse> GrpcClient::Watch::Next() {
  v1::WatchSessionResponse message;
  if (!reader_->Read(&message)) return std::nullopt;
  return message;
}

absl::Status GrpcClient::Watch::Finish() {
  while (Next()) {
  }
  return FromGrpc(reader_->Finish());
}

GrpcClient::GrpcClient(const std::string& address,
                       grpc::ChannelArguments arguments) {
  arguments.SetMaxReceiveMessageSize(wire::kMaxResponseBytes);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  channel_ = grpc::CreateCustomChannel(
      address, grpc::InsecureChannelCredentials(), arguments);
  stub_ = v1::KinemaService::NewStub(channel_);
}

absl::StatusOr<std::string> GrpcClient::CallRaw(const std::string& method,
                                                const std::string& request) {
  const grpc::Slice bytes(request);
  const grpc::ByteBuffer sent(&bytes, 1);
  grpc::ByteBuffer received;
  grpc::ClientContext context;
  grpc::CompletionQueue queue;
  grpc::Status status;
  const auto call = grpc::GenericStub(channel_).PrepareUnaryCall(
      &context, method, sent, &queue);
  call->StartCall();
  call->Finish(&received, &status, nullptr);
  void* tag = nullptr;
  bool ok = false;
  queue.Next(&tag, &ok);
  if (!status.ok()) return FromGrpc(status);
  grpc::Slice whole;
  Must(FromGrpc(received.DumpToSingleSlice(&whole)));
  return std::string(whole.begin(), whole.end());
}

void GrpcClient::Create(const std::string& name, const std::string& yaml) {
  Must(Call(&Stub::CreateSession, CreateRequest(name, yaml)));
}

v1::Session GrpcClient::WaitUntil(
    const std::string& name,
    const std::function<bool(const v1::Session&)>& holds) {
  while (true) {
    v1::Session session =
        Must(Call(&Stub::GetSession, "session: '" + name + "'")).session();
    if (holds(session)) return session;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

}  // namespace kinema::test
