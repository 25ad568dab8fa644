#ifndef KINEMA_CLIENT_FOOTAGE_BLEND_H_
#define KINEMA_CLIENT_FOOTAGE_BLEND_H_

#include "client/footage/snapshot.h"

namespace kinema::footage {

// `base`, with each thing moved `share` of the way to where `other` has it.
// What `other` lacks stays, so the result has exactly the things of `base`.
Snapshot Blend(Snapshot base, const Snapshot& other, float share);

}  // namespace kinema::footage

#endif  // KINEMA_CLIENT_FOOTAGE_BLEND_H_
