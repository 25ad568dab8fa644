// A piece's look as a UsdPreviewSurface.

#ifndef KINEMA_CLIENT_EXPORT_USD_MATERIAL_H_
#define KINEMA_CLIENT_EXPORT_USD_MATERIAL_H_

#include "client/export/usd_prim.h"

namespace kinema::exporting {

// Fills in `material`, binds `shape` to it, and gives that the texture
// coordinates that it needs. With `by_primvar` the colour is the shape's
// displayColor.
void BindUsdMaterial(Job& job, const Snapshot& snapshot, const Piece& piece,
                     bool by_primvar, UsdPrim& material, UsdPrim& shape);

}  // namespace kinema::exporting

#endif  // KINEMA_CLIENT_EXPORT_USD_MATERIAL_H_
