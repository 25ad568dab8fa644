#ifndef KINEMA_SERVER_STREAM_REEL_H_
#define KINEMA_SERVER_STREAM_REEL_H_

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/cord.h"
#include "server/stream/frame_encoder.h"

namespace kinema::stream {

// Frames of the past, as responses that have a session and a frame.
class Reel {
 public:
  virtual ~Reel() = default;

  // Does a little work, and returns the next response if that is ready.
  virtual absl::StatusOr<std::optional<absl::Cord>> Advance(const View& view,
                                                            Reader& reader) = 0;
  virtual bool done() const = 0;
  // That of the next response.
  virtual int64_t step() const = 0;
};

}  // namespace kinema::stream

#endif  // KINEMA_SERVER_STREAM_REEL_H_
