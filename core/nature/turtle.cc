#include "core/nature/turtle.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>

namespace kinema::nature {
namespace {

// It heads along its +Y, and at first turns in the XY plane.
struct Turtle {
  Vec3 position;
  Quat rotation;
  Vec3 side = {1, 0, 0};
  int stem = -1;
  bool continues = false;
  std::optional<float> radius;
};

Quat RotationBy(Vec3 vector) {
  return AxisAngle(Normalized(vector), Length(vector));
}

// A stem is as thick as the stems that it feeds, after Shinozaki's pipe model.
void Thicken(std::span<const float> lengths, const Habit& habit,
             float grown_length, std::span<const std::optional<float>> given,
             Branches& branches) {
  constexpr float kExponent = 0.45F;
  std::vector<float> loads(lengths.size());
  for (size_t i = lengths.size(); i-- > 0;) {
    Stem& stem = branches.stems[i];
    const auto piped = [&](float load) {
      return habit.radius *
             std::pow(load / std::max(grown_length, 1e-9F), kExponent);
    };
    stem.end_radius = given[i].value_or(piped(loads[i]));
    stem.start_radius = given[i].value_or(piped(loads[i] + lengths[i]));
    (stem.parent < 0 ? branches.length : loads[stem.parent]) +=
        loads[i] + lengths[i];
  }
}

}  // namespace

Branches Walk(const Word& word, const Habit& habit, float grown_length,
              std::span<const Vec3> bends) {
  constexpr std::string_view kTurns = "&^/\\+-";
  Branches branches;
  std::vector<float> lengths;
  std::vector<std::optional<float>> radii;
  std::vector<Turtle> saved;
  Turtle turtle;
  for (size_t i = 0; i < word.symbols.size(); ++i) {
    const auto [letter, has_parameter] = word.symbols[i];
    const float value = word.ValueOf(i, habit.generation);
    if (const size_t turn = kTurns.find(letter);
        turn != std::string_view::npos) {
      const float degrees = (has_parameter ? value : value * habit.degrees) *
                            (turn % 2 == 0 ? 1.0F : -1.0F);
      turtle.rotation =
          turtle.rotation *
          AxisAngle(Vec3::Axis(static_cast<int>(turn / 2)), Radians(degrees));
    } else if (letter == '|') {
      turtle.rotation = turtle.rotation * Quat{0, 0, 1, 0};
    } else if (letter == '$') {
      const Vec3 heading = Rotate(turtle.rotation, {0, 1, 0});
      const Vec3 level = Normalized(Cross(heading, {0, 1, 0}),
                                    Rotate(turtle.rotation, {1, 0, 0}));
      turtle.rotation = RotationFromAxes(level, heading, Cross(level, heading));
    } else if (letter == '[') {
      saved.push_back(turtle);
      turtle.continues = false;
    } else if (letter == ']') {
      turtle = saved.back();
      saved.pop_back();
    } else if (letter == '!') {
      constexpr float kNarrowing = 0.7F;
      turtle.radius = has_parameter
                          ? std::abs(value) * habit.radius
                          : turtle.radius.value_or(habit.radius) * kNarrowing;
    } else if (letter == 'L') {
      branches.leaves.push_back({{turtle.position, turtle.rotation,
                                  Vec3::All(value * habit.leaf_size)}});
    } else if (letter == 'f') {
      turtle.position += Rotate(turtle.rotation, {0, value * habit.length, 0});
      turtle.continues = false;
    } else if (letter == 'F') {
      const float full = word.ValueOf(i, static_cast<float>(word.generations));
      const float grown =
          full == 0 ? 0 : std::min(std::abs(value / full), 1.0F);
      Vec3 bend =
          Cross(Rotate(turtle.rotation, {0, 1, 0}), habit.tropism) * grown;
      if (!bends.empty()) bend += bends[branches.stems.size()];
      turtle.rotation = Normalized(RotationBy(bend) * turtle.rotation);
      const Vec3 heading = Rotate(turtle.rotation, {0, 1, 0});
      turtle.side =
          Normalized(turtle.side - heading * Dot(heading, turtle.side),
                     Rotate(turtle.rotation, {1, 0, 0}));
      const Vec3 end = turtle.position + heading * (value * habit.length);
      branches.stems.push_back({turtle.stem, turtle.continues, turtle.position,
                                end, heading, turtle.side});
      lengths.push_back(std::abs(value));
      radii.push_back(turtle.radius
                          ? std::optional(*turtle.radius * std::sqrt(grown))
                          : std::nullopt);
      turtle.position = end;
      turtle.stem = static_cast<int>(branches.stems.size()) - 1;
      turtle.continues = true;
    }
  }
  Thicken(lengths, habit, grown_length, radii, branches);
  return branches;
}

}  // namespace kinema::nature
