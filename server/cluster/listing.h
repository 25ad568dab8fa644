#ifndef KINEMA_SERVER_CLUSTER_LISTING_H_
#define KINEMA_SERVER_CLUSTER_LISTING_H_

#include <string>

#include "absl/status/statusor.h"
#include "kinema/v1/service.pb.h"
#include "server/cluster/peers.h"
#include "server/session/host.h"
#include "server/store/registry.h"

namespace kinema::cluster {

// The store says which sessions there are, and their holders how they stand.
// For one that is slow to answer, what it last stored will do. It blocks.
absl::StatusOr<v1::ListSessionsResponse> ListAll(
    const v1::ListSessionsRequest& request, const std::string& token,
    store::Registry& registry, const session::Host& host, Peers& peers);

}  // namespace kinema::cluster

#endif  // KINEMA_SERVER_CLUSTER_LISTING_H_
