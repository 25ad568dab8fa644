// Kinema::sdk: kinema::sdk::Client, which drives worlds on a server.

#ifndef KINEMA_SDK_H_
#define KINEMA_SDK_H_

// IWYU pragma: begin_exports
#include "client/sdk/client.h"
#include "client/sdk/driver.h"
#include "client/sdk/frame_decoder.h"
#include "client/sdk/private_server.h"
#include "client/sdk/scene_files.h"
#include "proto/wire/error_detail.h"
// IWYU pragma: end_exports

#endif  // KINEMA_SDK_H_
