#include "core/deform/handles.h"

#include <utility>

namespace kinema::deform {

void Handles::Apply(const Inputs& inputs, Points& points) const {
  std::vector<Affine> maps;
  for (const Handle& handle : handles) {
    Affine outer = {.origin = handle.position};
    if (handle.parent) outer = maps[*handle.parent] * outer;
    if (handle.carrier && std::cmp_less(*handle.carrier, inputs.places.size()))
      outer = inputs.places[*handle.carrier];
    maps.push_back(outer *
                   ToAffine({inputs[handle.offset], inputs[handle.rotation],
                             inputs[handle.scale]}) *
                   Affine{.origin = -handle.position});
  }
  for (Affine& map : maps)
    map = {map.x - Vec3::Axis(0), map.y - Vec3::Axis(1), map.z - Vec3::Axis(2),
           map.origin};
  AddWeightedMaps(weights, maps, points);
}

}  // namespace kinema::deform
