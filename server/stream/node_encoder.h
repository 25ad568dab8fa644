#ifndef KINEMA_SERVER_STREAM_NODE_ENCODER_H_
#define KINEMA_SERVER_STREAM_NODE_ENCODER_H_

#include "core/world/frame.h"
#include "server/stream/draft.h"
#include "server/stream/resources.h"

namespace kinema::stream {

// A v1::NodeFrame that borrows the arrays of `node`. The resources that it
// refers to are added to `used`.
Draft EncodeNode(const NodeFrame& node, ResourceCatalog& catalog,
                 Resources& used);

}  // namespace kinema::stream

#endif  // KINEMA_SERVER_STREAM_NODE_ENCODER_H_
