// Where pictures go: PNG or JPEG files, or through ffmpeg into a film.

#ifndef KINEMA_CLIENT_RENDER_PICTURE_SINK_H_
#define KINEMA_CLIENT_RENDER_PICTURE_SINK_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/footage/files.h"
#include "client/render/settings.h"

namespace kinema::render {

// An error, without looking at any file, if pictures cannot have that name.
absl::Status CheckPictureName(const footage::OutputName& output);
bool IsFilm(const footage::OutputName& output);

// Each file appears only when it is whole.
class PictureSink {
 public:
  // Fails at once if the output cannot be written.
  static absl::StatusOr<std::unique_ptr<PictureSink>> Open(
      const footage::OutputName& output, const Settings& settings, double fps);

  virtual ~PictureSink() = default;

  virtual absl::Status Add(const Picture& picture) = 0;
  virtual absl::Status Finish() = 0;
};

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_PICTURE_SINK_H_
