#ifndef KINEMA_SERVER_STREAM_COPY_COST_H_
#define KINEMA_SERVER_STREAM_COPY_COST_H_

#include <chrono>
#include <cstddef>

namespace kinema::stream {

// About what a copy of a world costs by the time the original has stepped and
// so stopped sharing its data.
inline std::chrono::duration<double> CostOfCopy(size_t state_bytes, int nodes) {
  constexpr double kSecondsPerByte = 0.25e-9;
  constexpr double kSecondsPerNode = 1e-6;
  return std::chrono::duration<double>(static_cast<double>(state_bytes) *
                                           kSecondsPerByte +
                                       nodes * kSecondsPerNode);
}

}  // namespace kinema::stream

#endif  // KINEMA_SERVER_STREAM_COPY_COST_H_
