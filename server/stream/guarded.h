#ifndef KINEMA_SERVER_STREAM_GUARDED_H_
#define KINEMA_SERVER_STREAM_GUARDED_H_

#include <exception>
#include <new>
#include <string>

#include "absl/status/status.h"

namespace kinema {

// Calls `work`, which returns a Status or a StatusOr, and turns an exception
// into an error, so that it ends one call and not the server.
template <typename Work>
auto Guarded(Work&& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError("the server ran out of memory");
  } catch (const std::exception& error) {
    return absl::InternalError(std::string("internal error: ") + error.what());
  } catch (...) {
    return absl::InternalError("internal error");
  }
}

}  // namespace kinema

#endif  // KINEMA_SERVER_STREAM_GUARDED_H_
