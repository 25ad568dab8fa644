#ifndef KINEMA_CLIENT_RENDER_TEXTURE_H_
#define KINEMA_CLIENT_RENDER_TEXTURE_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "client/footage/snapshot.h"
#include "client/render/ray.h"

namespace kinema::render {

// A decoded image.
class Texture {
 public:
  // Null if the file is damaged or vast.
  static std::shared_ptr<const Texture> Decode(const footage::Image& image);

  // `uv` is yet to be transformed. With `srgb`, the colour is made linear.
  Vec4 Sample(const v1::Texture& use, Vec2 uv, bool srgb) const;

 private:
  int width_ = 0, height_ = 0;
  std::vector<glm::u8vec4> pixels_;
};

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_TEXTURE_H_
