// Kinema::core: kinema::Simulation, a world in this process.

#ifndef KINEMA_CORE_H_
#define KINEMA_CORE_H_

// IWYU pragma: begin_exports
#include "client/sdk/frame_decoder.h"
#include "proto/wire/error_detail.h"
#include "server/embedded/simulation.h"
// IWYU pragma: end_exports

#endif  // KINEMA_CORE_H_
