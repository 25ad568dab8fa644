// The formats that frames can be written in, chosen by the output's suffix.

#ifndef KINEMA_CLIENT_EXPORT_FORMATS_H_
#define KINEMA_CLIENT_EXPORT_FORMATS_H_

#include <cstdint>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/export/job.h"

namespace kinema::exporting {

struct Format {
  std::string_view suffix;
  std::unique_ptr<Writer> (*open)(Job&);
  // Whether a file holds one moment, so that a sequence needs numbered names.
  bool is_still = false;
  // Whether it is for analysis, which wants particles and not their surface.
  bool is_data = false;
};

// An error says which names there are.
absl::StatusOr<Format> FormatOf(const footage::OutputName& output);

std::unique_ptr<Writer> OpenGltf(Job& job);
std::unique_ptr<Writer> OpenUsd(Job& job);
std::unique_ptr<Writer> OpenVtkSeries(Job& job);
std::unique_ptr<Writer> OpenVtkStills(Job& job);
std::unique_ptr<Writer> OpenObj(Job& job);
std::unique_ptr<Writer> OpenPly(Job& job);
std::unique_ptr<Writer> OpenBvh(Job& job);
std::unique_ptr<Writer> OpenCsv(Job& job);

}  // namespace kinema::exporting

#endif  // KINEMA_CLIENT_EXPORT_FORMATS_H_
