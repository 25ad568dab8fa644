// Cloth's constraints, a vector at a time. Each face keeps the lengths of its
// two threads and the angle between them (Baraff and Witkin, "Large Steps in
// Cloth Simulation", 1998), and each hinge its dihedral angle.

#ifndef KINEMA_CORE_SOFT_CLOTH_CLOTH_KERNELS_H_
#define KINEMA_CORE_SOFT_CLOTH_CLOTH_KERNELS_H_

#include <array>
#include <cstdint>

#include "core/soft/cloth/strips.h"
#include "core/soft/points.h"
#include "core/soft/tiling.h"

namespace kinema::soft {

// For a face of a strip: each thread as a sum of the face's two edges along the
// strip. All zeros in a lane whose strip has yet to begin.
struct ThreadRows {
  std::array<Row, 2> warp, weft;
};

// For one step: the second of those edges at the points' origins, and the
// gains.
struct FaceStepRows {
  Row3 edge;
  Row warp_gain, weft_gain, shear_gain;
};

// The weight is 0 where a trefoil has no hinge.
struct HingeRows {
  Row rest_angle, weight;
};

// Blocks of strips.
struct FaceBlocks {
  // Those of the first face that any of a block's strips has, and on.
  const PointLanes* CornersOf(size_t block) const {
    return &corners[block][kFacesInStrip - (starts[block + 1] - starts[block])];
  }

  const uint8_t* counts = nullptr;
  const CornerRows<kFacesInStrip + 2>* corners = nullptr;
  // Where each block's faces start in the next three, and where the last end.
  const uint32_t* starts = nullptr;
  const ThreadRows* threads = nullptr;
  const Row* areas = nullptr;
  FaceStepRows* step = nullptr;
  // For each block, its strips' first edges at the points' origins.
  Row3* first_edges = nullptr;
};

// Blocks of trefoils.
struct HingeBlocks {
  const uint8_t* counts = nullptr;
  const CornerRows<6>* corners = nullptr;
  const std::array<HingeRows, 3>* hinges = nullptr;
};

// The stiffnesses here are times the square of the time that a pass stands for.
void PrepareFaces(const FaceBlocks& faces, Run blocks, float stretch,
                  float shear, const Points& points);
void RelaxFaces(const FaceBlocks& faces, Run blocks, PointRow* shifts);

// Adds a third of each face's normal times its area to its points' rows.
void AddAreas(const FaceBlocks& faces, Run blocks, const PointRow* shifts,
              PointRow* areas);

// A pass that stands for several substeps moves the points by its `share`, and
// their velocity does the rest.
void RelaxHinges(const HingeBlocks& hinges, Run blocks, float bend, float share,
                 Points& points);

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_CLOTH_CLOTH_KERNELS_H_
