#ifndef KINEMA_TESTS_FUZZ_WORLD_ONLOOKER_H_
#define KINEMA_TESTS_FUZZ_WORLD_ONLOOKER_H_

#include "absl/status/status.h"
#include "client/sdk/frame_decoder.h"
#include "core/engine/world.h"
#include "server/stream/frame_encoder.h"
#include "server/stream/resources.h"

namespace kinema::fuzz {

// Looks at a world as a client would, through the wire.
class Onlooker {
 public:
  // `precision` is that of FrameOptions: 0 for plain floats.
  explicit Onlooker(double precision = 0) : precision_(precision) {}

  // Asks for all that a frame can hold, and decodes it.
  absl::Status Look(const World& world);

  // An error that says where the last frame has a number that is not finite.
  absl::Status CheckFinite() const;

 private:
  double precision_;
  stream::ResourceCatalog catalog_;
  stream::Reader reader_;
  sdk::FrameDecoder decoder_;
};

// Puts each kind of query to the world, and lists its properties. The answers
// are dropped: this is for the sanitizers to watch.
void Question(const World& world);

// A few steps, looked at and questioned before and after. A step may fail.
void Exercise(World world, int steps);

}  // namespace kinema::fuzz

#endif  // KINEMA_TESTS_FUZZ_WORLD_ONLOOKER_H_
