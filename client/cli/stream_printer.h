#ifndef KINEMA_CLIENT_CLI_STREAM_PRINTER_H_
#define KINEMA_CLIENT_CLI_STREAM_PRINTER_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "client/cli/invocation.h"
#include "client/sdk/frame_decoder.h"
#include "kinema/v1/session.pb.h"

namespace kinema::cli {

// Prints the frames of one stream, a line each.
class StreamPrinter {
 public:
  explicit StreamPrinter(const Invocation& call) : call_(call) {}

  // Returns whether more are wanted.
  bool Print(const v1::Session& session, v1::Frame frame);

  const absl::Status& status() const { return status_; }

 private:
  const Invocation& call_;
  sdk::FrameDecoder decoder_;
  uint64_t frames_ = 0;
  std::string warning_;
  absl::Status status_;
};

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_STREAM_PRINTER_H_
