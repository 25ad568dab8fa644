// Has `kinema-import` convert the files that a server does not read.

#ifndef KINEMA_CLIENT_CLI_CONVERSION_H_
#define KINEMA_CLIENT_CLI_CONVERSION_H_

#include "client/sdk/scene_files.h"

namespace kinema::cli {

// `on_read` hears of a converted model's textures too.
sdk::SceneFiles ConvertingFiles(const sdk::FileNotice& on_read = {});

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_CONVERSION_H_
