#ifndef KINEMA_SERVER_QUERY_READINGS_H_
#define KINEMA_SERVER_QUERY_READINGS_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/base/arena.h"
#include "core/engine/world.h"
#include "google/protobuf/repeated_field.h"
#include "server/scene/blueprint.h"

namespace kinema::query {

// The numbers that a driver reads after each step. It mostly asks for the same
// ones, so their addresses are looked up only when they or the nodes change.
class Readings {
 public:
  using Addresses = google::protobuf::RepeatedPtrField<std::string>;

  absl::Status Check(const Addresses& addresses, const World& world);

  // `world` is of `blueprint`. What it no longer has reads as not a number.
  void Read(const Addresses& addresses, const scene::BlueprintPtr& blueprint,
            const World& world,
            google::protobuf::RepeatedField<double>& values);

 private:
  enum class Kind : uint8_t { kGone, kProperty, kPosition, kRotation, kSignal };
  struct Reading {
    Kind kind = Kind::kGone;
    int width = 1;
    PropertyAddress property;
    Place place;
    std::string signal;
  };

  absl::StatusOr<Reading> Find(std::string_view address, const World& world);
  absl::StatusOr<Reading> FindSignal(int node, std::string_view name,
                                     const World& world);
  std::vector<Signal> SignalsOf(int node, const World& world);
  bool IsKnown(const Addresses& addresses, const World& world) const;

  // The Model that `readings_` are for. Null after a Check of another.
  std::weak_ptr<const Model> model_;
  std::vector<std::string> addresses_;
  std::vector<Reading> readings_;
  Arena arena_;
};

}  // namespace kinema::query

#endif  // KINEMA_SERVER_QUERY_READINGS_H_
