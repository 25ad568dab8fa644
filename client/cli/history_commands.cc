// The commands about a session's past.

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <system_error>
#include <utility>

#include "client/cli/commands.h"
#include "client/cli/console.h"
#include "client/cli/plain_text.h"
#include "client/cli/requests.h"
#include "client/cli/server_link.h"
#include "client/cli/stream_printer.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

absl::Status FileError(std::string_view verb, const std::string& path) {
  return absl::FailedPreconditionError(fmt::format(
      "cannot {} {}: {}", verb, path, std::generic_category().message(errno)));
}

// A file that replaces `path` only once it is whole.
class NewFile {
 public:
  explicit NewFile(std::string path)
      : path_(std::move(path)),
        // A pipe or a device must stay what it is.
        unfinished_(IsSpecial(path_)
                        ? path_
                        : fmt::format("{}.{}.part", path_, getpid())),
        file_(std::fopen(unfinished_.c_str(), "wbe")),
        status_(file_ == nullptr ? FileError("write", path_)
                                 : absl::OkStatus()) {}
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile() {
    if (file_ == nullptr) return;
    std::fclose(file_);
    if (unfinished_ != path_) unlink(unfinished_.c_str());
  }

  const absl::Status& status() const { return status_; }

  absl::Status Write(std::string_view bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size()
               ? absl::OkStatus()
               : FileError("write", path_);
  }

  absl::Status Finish() {
    const bool done = std::fflush(file_) == 0 &&
                      (unfinished_ == path_ ||
                       (fsync(fileno(file_)) == 0 &&
                        rename(unfinished_.c_str(), path_.c_str()) == 0));
    return done ? absl::OkStatus() : FileError("write", path_);
  }

 private:
  static bool IsSpecial(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_other(path, ignored);
  }

  const std::string path_, unfinished_;
  std::FILE* const file_;
  const absl::Status status_;
};

// The step that --step or --time names, if either does.
absl::StatusOr<std::optional<uint64_t>> StepNamed(const Invocation& call,
                                                  const sdk::Client& client) {
  if (!call.seconds) return call.steps;
  const absl::StatusOr<v1::Session> session = GetSession(client, call.session);
  if (!session.ok()) return session.status();
  return StepsIn(*call.seconds, *session);
}

absl::Status PrintName(const absl::StatusOr<v1::Session>& session) {
  if (!session.ok()) return session.status();
  ReportWarning(*session);
  return PrintResult(session->name() + '\n');
}

}  // namespace

absl::Status Seek(const Invocation& call) {
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& server) {
    const auto step = StepNamed(call, server.client);
    if (!step.ok()) return step.status();
    v1::SeekSessionRequest request;
    request.set_session(call.session);
    request.set_step(step->value_or(0));
    request.set_discard_future(call.discard_future);
    if (WantsFrame(call)) *request.mutable_frame() = FrameToPrint(call);
    return PrintReply(call, server.client.Seek(std::move(request)));
  });
}

absl::Status Reset(const Invocation& call) {
  v1::StepSessionRequest request;
  request.set_session(call.session);
  v1::Reset& reset = *request.mutable_reset();
  if (call.seed) reset.set_seed(*call.seed);
  if (WantsFrame(call)) *request.mutable_frame() = FrameToPrint(call);
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& server) {
    return PrintReply(call, server.client.Step(request));
  });
}

absl::Status Fork(const Invocation& call) {
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& server) {
    const auto step = StepNamed(call, server.client);
    if (!step.ok()) return step.status();
    v1::ForkSessionRequest request;
    request.set_session(call.session);
    request.set_name(call.name);
    if (*step) request.set_step(**step);
    *request.mutable_options() = OptionsOf(call);
    return PrintName(server.client.Fork(std::move(request)));
  });
}

absl::Status Frames(const Invocation& call) {
  v1::ReadFramesRequest request;
  request.set_session(call.session);
  if (call.from_step) request.set_from_step(*call.from_step);
  if (call.to_step) request.set_to_step(*call.to_step);
  *request.mutable_frame() = FrameToStream(call);
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& server) {
    const absl::StatusOr<uint64_t> interval = IntervalOf(call, server.client);
    if (!interval.ok()) return interval.status();
    request.set_step_interval(*interval);
    StreamPrinter printer(call);
    const absl::Status status =
        server.client.ReadFrames(request, [&](v1::ReadFramesResponse message) {
          return printer.Print(message.session(),
                               std::move(*message.mutable_frame()));
        });
    return printer.status().ok() ? status : printer.status();
  });
}

absl::Status Save(const Invocation& call) {
  v1::SaveSessionRequest request;
  request.set_session(call.session);
  request.set_omit_history(call.omit_history);
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& server) {
    if (call.output == "-")
      return server.client.Save(request, [](std::string_view bytes) {
        return PrintResult(std::string(bytes));
      });
    NewFile file(call.output);
    absl::Status status = file.status();
    if (status.ok())
      status = server.client.Save(
          request, [&](std::string_view bytes) { return file.Write(bytes); });
    return status.ok() ? file.Finish() : status;
  });
}

absl::Status Load(const Invocation& call) {
  std::ifstream file;
  if (call.file != "-") file.open(call.file, std::ios::binary);
  if (!file) return FileError("read", call.file);
  std::ostringstream bytes;
  bytes << (call.file == "-" ? std::cin.rdbuf() : file.rdbuf());
  v1::LoadSessionRequest request;
  request.set_name(call.name);
  *request.mutable_options() = OptionsOf(call);
  return WithServer(call, Fallback::kUsualPort, [&](const ServerLink& server) {
    return PrintName(server.client.Load(request, call.file, bytes.view()));
  });
}

}  // namespace kinema::cli
