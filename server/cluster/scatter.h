#ifndef KINEMA_SERVER_CLUSTER_SCATTER_H_
#define KINEMA_SERVER_CLUSTER_SCATTER_H_

#include "server/cluster/clerks.h"
#include "server/cluster/locator.h"
#include "server/cluster/parcel.h"
#include "server/cluster/peers.h"

namespace kinema::cluster {

// Sends each server its part of a StepSessions, and puts the results together.
void Scatter(Parcel parcel, const session::CallPtr& call, Locator& locator,
             Peers& peers, Clerks& clerks);

}  // namespace kinema::cluster

#endif  // KINEMA_SERVER_CLUSTER_SCATTER_H_
