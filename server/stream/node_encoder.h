#ifndef KINEMA_SERVER_STREAM_NODE_ENCODER_H_
#define KINEMA_SERVER_STREAM_NODE_ENCODER_H_

#include <compare>

#include "core/base/arena.h"
#include "core/world/frame.h"
#include "server/stream/draft.h"
#include "server/stream/resources.h"

namespace kinema::stream {

struct NodeOptions {
  LookOptions look;
  // In metres, or 0 for plain floats.
  double precision = 0;
  // Whether it has its signals and velocities.
  bool measurements = true;

  friend auto operator<=>(const NodeOptions&, const NodeOptions&) = default;
};

// A v1::NodeFrame that borrows the arrays of `node`, and some of `arena`. The
// resources that it refers to are added to `used`.
Draft EncodeNode(const NodeFrame& node, const NodeOptions& options,
                 ResourceCatalog& catalog, Resources& used, Arena& arena);

}  // namespace kinema::stream

#endif  // KINEMA_SERVER_STREAM_NODE_ENCODER_H_
