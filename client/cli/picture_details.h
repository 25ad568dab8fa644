// The options of `render` and `export`.

#ifndef KINEMA_CLIENT_CLI_PICTURE_DETAILS_H_
#define KINEMA_CLIENT_CLI_PICTURE_DETAILS_H_

#include <array>

#include "absl/status/status.h"
#include "client/cli/details.h"

namespace kinema::cli {

inline constexpr DetailOption kLiquidsOption = {"--liquids", "AS",
                                                "surface or particles"};

inline constexpr auto kRenderOptions = std::to_array<DetailOption>({
    {"--quality", "Q", "draft, good or best; default good"},
    {"--size", "WxH", "In pixels; default 1280x720, or 640x360 for a draft"},
    {"--samples", "N", "For each pixel; default by the quality"},
    {"--camera", "NODE", "Default the scene's own, or a view of everything"},
    {"--view", "AZ,EL", "See everything from these angles, in degrees"},
    {"--eye", "X,Y,Z", "See it from here"},
    {"--target", "X,Y,Z", "And look at this; default its middle"},
    {"--shutter", "SHARE",
     "Of a frame, for motion blur; default 0.5 in a sequence"},
    {"--sky", "SKY", "day, dusk, night, white or black"},
    {"--exposure", "STOPS", "Brighten or darken; default 0"},
    {"--no-denoise", "", "Leave the samples' noise in"},
    kLiquidsOption,
});

inline constexpr auto kExportOptions = std::to_array<DetailOption>({
    {"--points", "", "Give a CSV a row for each particle and vertex"},
    kLiquidsOption,
});

// An error is a complaint about the command line.
absl::Status CheckRender(const Invocation& call);
absl::Status CheckExport(const Invocation& call);

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_PICTURE_DETAILS_H_
