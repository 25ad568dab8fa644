#include "server/rpc/grpc_server.h"

#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "absl/synchronization/mutex.h"
#include "core/base/status.h"
#include "grpc/support/log.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/health_check_service_interface.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "health.pb.h"
#include "kinema/v1/service.grpc.pb.h"
#include "proto/wire/limits.h"
#include "server/rpc/reactors.h"
#include "spdlog/spdlog.h"

namespace kinema::rpc {
namespace {

using grpc::ByteBuffer;

template <template <typename> class... Methods>
struct Stacked {
  using Type = v1::KinemaService::Service;
};
template <template <typename> class First, template <typename> class... Rest>
struct Stacked<First, Rest...> {
  using Type = First<typename Stacked<Rest...>::Type>;
};

using Stubs = v1::KinemaService;
using RawService = Stacked<Stubs::WithRawCallbackMethod_GetServer,
                           Stubs::WithRawCallbackMethod_CreateToken,
                           Stubs::WithRawCallbackMethod_UploadAsset,
                           Stubs::WithRawCallbackMethod_ValidateScene,
                           Stubs::WithRawCallbackMethod_CreateSession,
                           Stubs::WithRawCallbackMethod_GetSession,
                           Stubs::WithRawCallbackMethod_ListSessions,
                           Stubs::WithRawCallbackMethod_DeleteSession,
                           Stubs::WithRawCallbackMethod_StepSession,
                           Stubs::WithRawCallbackMethod_StepSessions,
                           Stubs::WithRawCallbackMethod_PlaySession,
                           Stubs::WithRawCallbackMethod_PauseSession,
                           Stubs::WithRawCallbackMethod_EditSession,
                           Stubs::WithRawCallbackMethod_QuerySession,
                           Stubs::WithRawCallbackMethod_AcknowledgeWatch,
                           Stubs::WithRawCallbackMethod_SeekSession,
                           Stubs::WithRawCallbackMethod_ForkSession,
                           Stubs::WithRawCallbackMethod_LoadSession,
                           Stubs::WithRawCallbackMethod_WatchSession,
                           Stubs::WithRawCallbackMethod_ReadFrames,
                           Stubs::WithRawCallbackMethod_SaveSession,
                           Stubs::WithRawCallbackMethod_DriveSession>::Type;

#define KINEMA_UNARY(Method)                                             \
  grpc::ServerUnaryReactor* Method(                                      \
      Context* context, const ByteBuffer* request, ByteBuffer* response) \
      override {                                                         \
    return ServeUnary(service_, #Method, *context, *request, response);  \
  }
#define KINEMA_STREAM(Method)                                            \
  grpc::ServerWriteReactor<ByteBuffer>* Method(                          \
      Context* context, const ByteBuffer* request) override {            \
    return ServeStream(service_, *outbox_, #Method, *context, *request); \
  }

class Handlers final : public RawService {
 public:
  explicit Handlers(rpc::Service& service) : service_(service) {}

 private:
  using Context = grpc::CallbackServerContext;

  KINEMA_UNARY(GetServer)
  KINEMA_UNARY(CreateToken)
  KINEMA_UNARY(UploadAsset)
  KINEMA_UNARY(ValidateScene)
  KINEMA_UNARY(CreateSession)
  KINEMA_UNARY(GetSession)
  KINEMA_UNARY(ListSessions)
  KINEMA_UNARY(DeleteSession)
  KINEMA_UNARY(StepSession)
  KINEMA_UNARY(StepSessions)
  KINEMA_UNARY(PlaySession)
  KINEMA_UNARY(PauseSession)
  KINEMA_UNARY(EditSession)
  KINEMA_UNARY(QuerySession)
  KINEMA_UNARY(AcknowledgeWatch)
  KINEMA_UNARY(SeekSession)
  KINEMA_UNARY(ForkSession)
  KINEMA_UNARY(LoadSession)
  KINEMA_STREAM(WatchSession)
  KINEMA_STREAM(ReadFrames)
  KINEMA_STREAM(SaveSession)

  grpc::ServerBidiReactor<ByteBuffer, ByteBuffer>* DriveSession(
      Context* context) override {
    return ServeTurns(service_, "DriveSession", *context);
  }

  rpc::Service& service_;
  const std::shared_ptr<Outbox> outbox_ = std::make_shared<Outbox>();
};

std::shared_ptr<grpc::ServerCredentials> CredentialsOf(
    const std::optional<Tls>& tls) {
  if (!tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options(
      tls->client_authority.empty()
          ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
          : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  options.pem_root_certs = tls->client_authority;
  options.pem_key_cert_pairs.push_back({tls->key, tls->certificate_chain});
  return grpc::SslServerCredentials(options);
}

void PrepareLibrary() {
  static std::once_flag once;
  std::call_once(once, [] {
    // Debian builds Abseil with this check, which slows every call.
    absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    // Links in the schema, for reflection to find.
    grpc::health::v1::HealthCheckRequest::descriptor();
  });
}

void Configure(const Port& options, grpc::ServerBuilder& builder) {
  builder.SetMaxReceiveMessageSize(static_cast<int>(options.max_request_bytes));
  builder.SetMaxSendMessageSize(wire::kMaxResponseBytes);
  // gRPC would inflate a request without regard to the limit on its size.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  // Or a second server would share a taken port in silence.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // Pings find the watchers whose machines have gone, and clients may ping too.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 120'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 120'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(
      GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5'000);
}

}  // namespace

struct GrpcServer::Parts {
  explicit Parts(Service& service) : handlers(service) {}

  Handlers handlers;
  std::unique_ptr<grpc::Server> server;
};

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(
    const Port& options, Service& service) {
  const Address& address = options.address;
  KINEMA_RETURN_IF_ERROR(CheckVacant(address));
  PrepareLibrary();
  auto parts = std::make_unique<Parts>(service);
  grpc::ServerBuilder builder;
  Configure(options, builder);
  builder.RegisterService(&parts->handlers);
  int port = 0;
  builder.AddListeningPort(address.ToString(), CredentialsOf(options.tls),
                           &port);
  parts->server = builder.BuildAndStart();
  if (!parts->server) return CannotListen(address, "gRPC could not bind it");
  parts->server->GetHealthCheckService()->SetServingStatus(
      std::string(kServiceName), true);

  Address bound = address;
  if (!bound.is_unix()) bound.port = static_cast<uint16_t>(port);
  return std::unique_ptr<GrpcServer>(
      new GrpcServer(std::move(bound), std::move(parts)));
}

GrpcServer::GrpcServer(Address address, std::unique_ptr<Parts> parts)
    : address_(std::move(address)), parts_(std::move(parts)) {}

GrpcServer::~GrpcServer() { Stop({}); }

void GrpcServer::Stop(std::chrono::milliseconds grace) {
  if (!parts_->server) return;
  parts_->server->GetHealthCheckService()->Shutdown();
  parts_->server->Shutdown(std::chrono::system_clock::now() + grace);
  parts_->server.reset();
}

void CaptureLibraryLogs() {
  gpr_set_log_function([](gpr_log_func_args* entry) {
    spdlog::log(entry->severity == GPR_LOG_SEVERITY_ERROR
                    ? spdlog::level::warn
                    : spdlog::level::debug,
                "gRPC: {}", entry->message);
  });
  // Short of the fatal, these are about bad requests, whose senders are told.
  google::protobuf::SetLogHandler([](google::protobuf::LogLevel level,
                                     const char* /*file*/, int /*line*/,
                                     const std::string& message) {
    spdlog::log(level == google::protobuf::LOGLEVEL_FATAL
                    ? spdlog::level::critical
                    : spdlog::level::debug,
                "protobuf: {}", message);
  });
}

}  // namespace kinema::rpc
