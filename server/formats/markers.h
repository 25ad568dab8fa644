// What the readers of marker files share.

#ifndef KINEMA_SERVER_FORMATS_MARKERS_H_
#define KINEMA_SERVER_FORMATS_MARKERS_H_

#include <string_view>

#include "core/rig/marker_take.h"
#include "server/formats/model_file.h"
#include "server/formats/reading.h"

namespace kinema::formats {

// Claims the memory for a take, and for the model that is made of it.
absl::Status ReserveTake(size_t markers, size_t frames, Reading& reading);

// `unit` is as the file writes it. Points at the origin are taken as unseen.
absl::StatusOr<ModelFile> ModelOfTake(MarkerTake take, std::string_view unit,
                                      Reading& reading);

}  // namespace kinema::formats

#endif  // KINEMA_SERVER_FORMATS_MARKERS_H_
