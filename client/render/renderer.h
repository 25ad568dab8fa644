// Draws snapshots by path tracing on the processor.

#ifndef KINEMA_CLIENT_RENDER_RENDERER_H_
#define KINEMA_CLIENT_RENDER_RENDERER_H_

#include <functional>
#include <memory>
#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "client/footage/pieces.h"
#include "client/render/settings.h"

namespace kinema::render {

struct Stock;

// A snapshot, and where it is seen from.
struct Shot {
  const footage::Snapshot* snapshot = nullptr;
  View view;
};

class Renderer {
 public:
  // Any thread may call it with the share that is done. False gives up.
  using Progress = std::function<bool(double)>;

  explicit Renderer(const Settings& settings);
  ~Renderer();

  // The shutter is open from `opening` until `closing`, whose things must be
  // the same. Without a first snapshot nothing is blurred. The same shots
  // always give the same picture.
  absl::StatusOr<Picture> Draw(const Shot& opening, const Shot& closing,
                               const Progress& progress);

  // Of all pictures so far.
  const std::set<std::string>& warnings() const;

 private:
  Settings settings_;
  footage::Flattener flattener_;
  std::unique_ptr<Stock> stock_;
};

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_RENDERER_H_
