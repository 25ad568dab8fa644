// Whether what a server sent can be indexed without further checks.

#ifndef KINEMA_CLIENT_FOOTAGE_SOUNDNESS_H_
#define KINEMA_CLIENT_FOOTAGE_SOUNDNESS_H_

#include "client/footage/snapshot.h"

namespace kinema::footage {

bool IsSound(const v1::Geometry& geometry);
// These find what they refer to in `known`.
bool IsSound(const v1::Rig& rig, const Snapshot& known);
bool IsSound(const v1::NodeFrame& node, const Snapshot& known);

}  // namespace kinema::footage

#endif  // KINEMA_CLIENT_FOOTAGE_SOUNDNESS_H_
