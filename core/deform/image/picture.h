// An image in a scene, which may be morphed and then warped by deformers.

#ifndef KINEMA_CORE_DEFORM_IMAGE_PICTURE_H_
#define KINEMA_CORE_DEFORM_IMAGE_PICTURE_H_

#include <optional>

#include "core/deform/deformed.h"
#include "core/deform/image/image_morph.h"

namespace kinema::deform {

// What deformers move in place of the pixels: a grid over the XY plane, facing
// +Z.
Mesh PictureSheet(Vec2 size, const Pixels& pixels);

class Picture final : public Deformed {
 public:
  using Deformed::Deformed;

  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

  Pixels pixels;
  Vec2 size;
  std::optional<ImageMorph> morph;
  Stack stack;
  Mesh sheet;

 private:
  // What leaves the rectangle is lost, and what is uncovered is clear.
  Pixels Warped(const Pixels& image, const Inputs& inputs) const;
};

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_IMAGE_PICTURE_H_
