// Snapshots whose checksums are right and whose fields are not.

#ifndef KINEMA_TESTS_FUZZ_WORLD_DAMAGE_H_
#define KINEMA_TESTS_FUZZ_WORLD_DAMAGE_H_

#include <cstddef>
#include <string>
#include <vector>

#include "core/engine/world.h"

namespace kinema::fuzz {

struct SavedField {
  std::string name, bytes;
};

// In the order of the State's list.
std::vector<SavedField> SavedFieldsOf(const World& world);

std::string SnapshotOf(std::vector<SavedField> fields);

// One of the samples, a few steps on, and with a push and a grab if it has
// bodies.
const World& SampleWorld(size_t index);

}  // namespace kinema::fuzz

#endif  // KINEMA_TESTS_FUZZ_WORLD_DAMAGE_H_
