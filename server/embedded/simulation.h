// A world in the caller's own process, with no server. It takes and gives the
// service's messages, and reaches the same bits as a session does.

#ifndef KINEMA_SERVER_EMBEDDED_SIMULATION_H_
#define KINEMA_SERVER_EMBEDDED_SIMULATION_H_

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "kinema/v1/frame.pb.h"
#include "kinema/v1/query.pb.h"
#include "kinema/v1/source.pb.h"

namespace kinema {

// One thread at a time may use a simulation. Its loops run on oneTBB, in the
// caller's task arena.
class Simulation {
 public:
  // Of a scene file, or of a model, clip or mesh file in place of one.
  static absl::StatusOr<Simulation> Open(
      const std::filesystem::path& path,
      std::span<const v1::Override> overrides = {});

  // The files that the scene and later edits name lie relative to `folder`.
  static absl::StatusOr<Simulation> Create(v1::SceneSource source,
                                           std::filesystem::path folder = ".");

  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  // A second world that goes on exactly as this one would. Its frames are a
  // stream of their own.
  Simulation Fork() const;

  // ABORTED if the world goes non-finite. It is then half-way through a step,
  // and every later call that can fail gives the same error.
  absl::Status Step(uint64_t steps = 1);

  // Applies all of them, or on failure none.
  absl::Status Edit(std::span<const v1::Edit> edits);

  // The present. Successive frames are one stream, in which a mesh or an event
  // comes once, so one sdk::FrameDecoder should take them all.
  absl::StatusOr<v1::Frame> Look(const v1::FrameOptions& options = {});

  absl::StatusOr<v1::QueryResult> Query(const v1::Query& query);

  uint64_t step() const;
  double time() const;
  // Those of the scene, or else of the last edit.
  const std::vector<v1::Diagnostic>& warnings() const;

 private:
  struct Parts;

  explicit Simulation(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace kinema

#endif  // KINEMA_SERVER_EMBEDDED_SIMULATION_H_
