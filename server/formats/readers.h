// One reader for each format. Their errors start with the name of the file.

#ifndef KINEMA_SERVER_FORMATS_READERS_H_
#define KINEMA_SERVER_FORMATS_READERS_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "server/formats/model_file.h"
#include "server/formats/reading.h"

namespace kinema::formats {

// Text or binary, going by the bytes.
absl::StatusOr<ModelFile> ReadGltf(std::string_view bytes, Reading& reading);

absl::StatusOr<ModelFile> ReadBvh(std::string_view bytes,
                                  PositionChannels position_channels,
                                  Reading& reading);

absl::StatusOr<ModelFile> ReadObj(std::string_view bytes, Reading& reading);

// Text or binary, going by the bytes.
absl::StatusOr<ModelFile> ReadStl(std::string_view bytes, Reading& reading);

absl::StatusOr<ModelFile> ReadUrdf(std::string_view bytes, Reading& reading);

// These two give metres, and a joint for each marker.
absl::StatusOr<ModelFile> ReadC3d(std::string_view bytes, Reading& reading);
absl::StatusOr<ModelFile> ReadTrc(std::string_view bytes, Reading& reading);

// With the one that the suffix of the reading's name calls for.
absl::StatusOr<ModelFile> ReadBySuffix(std::string_view bytes,
                                       const ModelFileOptions& options,
                                       Reading& reading);

}  // namespace kinema::formats

#endif  // KINEMA_SERVER_FORMATS_READERS_H_
