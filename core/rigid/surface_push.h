// Gives bodies the speed of a deforming surface that has come into them.

#ifndef KINEMA_CORE_RIGID_SURFACE_PUSH_H_
#define KINEMA_CORE_RIGID_SURFACE_PUSH_H_

#include "core/rigid/body_table.h"
#include "core/rigid/contact_state.h"
#include "core/rigid/fixture_table.h"

namespace kinema {

// Such a surface stands as it will at the end of the step, and the solver alone
// would part them too slowly.
void PushWithSurfaces(const FixtureTable& fixtures,
                      const ContactState& contacts, float seconds,
                      BodyTable& bodies);

}  // namespace kinema

#endif  // KINEMA_CORE_RIGID_SURFACE_PUSH_H_
