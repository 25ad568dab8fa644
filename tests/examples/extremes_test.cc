// No number in a scene makes a runaway: the scene is refused at some field, or
// loads, steps and is looked at within the caps.

#include <cstddef>
#include <iostream>
#include <set>
#include <string>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/status.h"
#include "fmt/core.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "proto/wire/error_detail.h"
#include "tests/examples/capped.h"
#include "tests/fuzz/world/onlooker.h"
#include "tests/fuzz/world/samples.h"
#include "tests/fuzz/world/schema.h"
#include "tests/support/matchers.h"
#include "tests/support/proto_text.h"

namespace kinema::test {
namespace {

// A server's own, but for the memory of a world.
constexpr scene::Limits kLimits = {.world_bytes = 24'000'000};

absl::StatusOr<std::string> Try(const v1::Scene& scene) {
  absl::StatusOr<scene::LoadedScene> loaded = fuzz::Load(scene, kLimits);
  if (!loaded.ok()) {
    const v1::ErrorDetail detail = wire::DetailOf(loaded.status());
    if (detail.errors().empty() || detail.errors(0).field().empty())
      return loaded.status();
    return "refused";
  }
  if (absl::Status step = loaded->world.Step(); !step.ok()) {
    if (!absl::IsAborted(step)) return step;
    return "stopped";
  }
  absl::Status seen = fuzz::Onlooker().Look(loaded->world);
  if (!seen.ok() && !absl::IsResourceExhausted(seen)) return seen;
  return "stepped";
}

// A number, all those of a tuple, or the last of a list.
void SetAll(fuzz::Message& message, const fuzz::Field& field, double value) {
  const auto& access = *message.GetReflection();
  if (fuzz::IsNumber(field)) {
    const int count =
        field.is_repeated() ? access.FieldSize(message, &field) : 0;
    return fuzz::SetNumber(message, field, count == 0 ? 0 : count - 1, value);
  }
  fuzz::Message& tuple = *access.MutableMessage(&message, &field);
  for (const fuzz::Field* part : fuzz::FieldsOf(*tuple.GetDescriptor()))
    fuzz::SetNumber(tuple, *part, 0, value);
}

bool HoldsNumbers(const fuzz::Field& field) {
  return fuzz::IsNumber(field) ||
         (field.message_type() != nullptr && !field.is_repeated() &&
          fuzz::IsTuple(*field.message_type()));
}

bool CountsThings(const fuzz::Field& field) {
  const fuzz::Field& number =
      fuzz::IsNumber(field) ? field : *field.message_type()->field(0);
  return number.cpp_type() != fuzz::Field::CPPTYPE_DOUBLE;
}

struct Sweep {
  // Pushes each number that the scene's messages have, set or not.
  void Run(const fuzz::Sample& sample) {
    v1::Scene scene = sample.scene;
    // A sample that is refused anyway would pass every push.
    ThreadPool(1).Run(
        [&] { EXPECT_EQ(Try(scene).value_or(""), "stepped") << sample.name; });
    for (const fuzz::Site& site : fuzz::SitesOf(scene)) {
      const auto& type = *site.message->GetDescriptor();
      if (fuzz::IsTuple(type) && !site.holder->is_repeated()) continue;
      for (const fuzz::Field* field : fuzz::FieldsOf(type)) {
        if (!HoldsNumbers(*field)) continue;
        if (!pushed.insert(field).second && once_each) continue;
        for (const double value : CountsThings(*field) ? counts : reals) {
          const absl::StatusOr<std::string> outcome = RunCapped([&] {
            SetAll(*site.message, *field, value);
            absl::StatusOr<std::string> tried;
            ThreadPool(1).Run([&] { tried = Try(scene); });
            return tried;
          });
          EXPECT_TRUE(outcome.ok())
              << sample.name << ": " << JoinPath(site.path, field->name())
              << " = " << value << ": " << outcome.status();
          outcomes.insert(outcome.value_or("failed"));
        }
      }
    }
  }

  void ExpectBothOutcomes() const {
    for (const char* outcome : {"refused", "stepped", "stopped"})
      std::cout << outcomes.count(outcome) << " " << outcome << "\n";
    EXPECT_TRUE(outcomes.contains("refused") && outcomes.contains("stepped"));
  }

  std::vector<double> counts, reals;
  // Whether a field is pushed only where it is first met.
  bool once_each = false;
  std::set<const fuzz::Field*> pushed;
  std::multiset<std::string> outcomes;
};

TEST(Extremes, AServersMemoryStopsAFlowButNeverChangesIt) {
  const auto scene =
      FromText<v1::Scene>("nodes {name: 'jet' particles {per_second: 6000}}");
  World small = Must(fuzz::Load(scene, {.world_bytes = 1'000'000})).world;
  World large = Must(fuzz::Load(scene, kLimits)).world;
  // A hundred are born in a step, and a megabyte holds ten thousand.
  for (int step = 0; step < 100; ++step) {
    Must(small.Step());
    Must(large.Step());
  }
  EXPECT_EQ(small.Hash(), large.Hash());
  EXPECT_TRUE(Fails(small.Step(), {"jet", "outgrow the 10000"}));
  Must(large.Step());
}

TEST(Extremes, ThingsThatAllOverlapStopByName) {
  const auto boxes = [](int count) {
    return fmt::format(
        "nodes {{name: 'heap' shape {{box {{}}}} rigid {{}} copies {{count "
        "{{x: {0} y: {0} z: {0}}} spacing {{x: 0.01 y: 0.01 z: 0.01}}}}}}",
        count);
  };
  std::string sheets;
  for (int i = 0; i < 30; ++i)
    sheets += fmt::format(
        "nodes {{name: 'heap{}' shape {{grid {{resolution {{x: 12 z: 12}}}}}} "
        "cloth {{}}}}",
        i);
  // The first has few enough pairs, but too many that find no colour.
  for (const std::string& text : {boxes(6), boxes(12), sheets}) {
    const absl::StatusOr<std::string> outcome = RunCapped([&] {
      return std::string(Must(fuzz::Load(FromText<v1::Scene>(text), kLimits))
                             .world.Step()
                             .message());
    });
    EXPECT_THAT(Must(outcome),
                testing::AllOf(testing::HasSubstr("node \"heap"),
                               testing::HasSubstr("outgrow the 24 MB")))
        << text;
  }
}

// 1e9 and 1e-9 are the ends of what a scene may say.
TEST(Extremes, MakeNoRunaway) {
  Sweep sweep = {.counts = {5e9}, .reals = {1e9, 1e-9}, .once_each = true};
  for (const fuzz::Sample& sample : fuzz::Samples()) sweep.Run(sample);
  sweep.ExpectBothOutcomes();

  std::string missed;
  for (const fuzz::Field* field : fuzz::FieldsBelow(*v1::Scene::descriptor())) {
    if (fuzz::IsNumber(*field) && !fuzz::IsTuple(*field->containing_type()) &&
        !sweep.pushed.contains(field)) {
      missed += " " + field->full_name();
    }
  }
  EXPECT_EQ(missed, "") << "no scene in tests/fuzz/world/scenes has these";
}

class ExtremesAtLength : public testing::TestWithParam<size_t> {};

TEST_P(ExtremesAtLength, MakeNoRunaway) {
  Sweep sweep = {.counts = {0, 1e3, 1e6, 5e9},
                 .reals = {1e9, 1e4, 1e-4, 1e-9, -1e9}};
  for (size_t i = GetParam(); i < fuzz::Samples().size(); i += 8)
    sweep.Run(fuzz::Samples()[i]);
  sweep.ExpectBothOutcomes();
}

INSTANTIATE_TEST_SUITE_P(, ExtremesAtLength, testing::Range<size_t>(0, 8));

}  // namespace
}  // namespace kinema::test
