#include <algorithm>
#include <utility>

#include "core/nature/function_system.h"
#include "core/nature/sway.h"
#include "server/scene/made_shapes.h"
#include "server/scene/reshaping_compiler.h"

namespace kinema::scene {
namespace {

// No step has these numbers, so no other stream of the node's is the same.
constexpr uint64_t kPlantStream = UINT64_MAX - 16, kIfsStream = UINT64_MAX - 17;

nature::Grammar ReadGrammar(DeformReader& read, const v1::Plant& given) {
  constexpr int kMostRules = 256;
  nature::Grammar grammar = {
      .axiom = given.axiom(),
      .constants = {given.constants().begin(), given.constants().end()}};
  grammar.generations =
      given.has_generations()
          ? read.Count("plant.generations", given.generations(), 0, 32)
          : 4;
  if (given.rules_size() > kMostRules)
    read.values().Fail("plant.rules", TooLarge("takes at most {}", kMostRules));
  for (const auto& [name, value] : grammar.constants)
    read.values().Number("plant.constants." + name, value);
  for (const v1::PlantRule& rule : given.rules()) {
    const float weight =
        rule.has_weight()
            ? read.values().Number(
                  Indexed("plant.rules", grammar.rules.size()) + ".weight",
                  rule.weight(), kPositive)
            : 1;
    grammar.rules.push_back({rule.from(), rule.when(), rule.to(), weight});
  }
  return grammar;
}

// The most that a map stretches anything, by power iteration.
float StretchOf(const Affine& map) {
  Vec3 way = {0.53F, 0.61F, 0.59F};
  for (int i = 0; i < 32; ++i)
    way = Normalized(map.TransposedVector(map.Vector(way)));
  return Length(map.Vector(way));
}

}  // namespace

void ReadPlant(DeformReader& read, const v1::Plant& given, bool sways,
               deform::Reshaping& plan) {
  constexpr uint64_t kBytesPerPlantVertex = 500;
  auto plant = std::make_shared<nature::Plant>();
  plan.source = plant;
  const nature::Grammar grammar = ReadGrammar(read, given);
  plant->sides = given.curves() ? 0 : 6;
  if (given.has_sides() && !given.curves())
    plant->sides = read.Count("plant.sides", given.sides(), 3, 32);
  if (!read.ok()) return;
  plant->word = read.Take("plant", nature::Derive(grammar, [&](int generation) {
                            return read.context().RandomFor(
                                read.node().id, kPlantStream, generation);
                          }));
  const auto count = [&](char letter) {
    return static_cast<double>(std::ranges::count(
        plant->word.symbols, letter, &nature::Word::Symbol::letter));
  };
  if (read.ok() && count('F') + count('L') == 0)
    read.values().Fail("plant",
                       Invalid("draws nothing: its last generation has no F "
                               "for a stem, nor L for a leaf"));
  read.values().Fail(
      "plant.generations",
      read.context().Reserve(
          2 * count('F') * std::max(plant->sides, 1) + 7 * count('L'),
          kBytesPerPlantVertex, "vertices"));
  read.values().Fail(
      "plant.generations",
      read.context().Reserve(static_cast<double>(plant->word.values.size()),
                             sizeof(float), "symbols"));
  const auto number = [&](const std::string& field, bool is_given, double value,
                          double usual, Range range = kNonNegative) {
    return read.Number("plant." + field, is_given ? value : usual, range);
  };
  plant->growth =
      number("growth", given.has_growth(), given.growth(), grammar.generations,
             {0, static_cast<double>(grammar.generations)});
  plant->length = number("length", given.has_length(), given.length(), 1);
  plant->degrees =
      number("degrees", given.has_degrees(), given.degrees(), 25, {});
  plant->tropism = read.Vector("plant.tropism", given.tropism());
  if (!read.ok()) return;

  const PropertyValues values = read.Values();
  const nature::Branches grown =
      nature::Walk(plant->word,
                   {.generation = static_cast<float>(grammar.generations),
                    .length = values.Get(plant->length),
                    .degrees = values.Get(plant->degrees),
                    .tropism = values.Get(plant->tropism)},
                   1, {});
  float height = grown.stems.empty() ? 1 : 0;
  for (const nature::Stem& stem : grown.stems)
    height = std::max(height, Length(stem.end));
  if (!(height < kLargestNumber))
    return read.values().Fail("plant",
                              Invalid("grows beyond {:g} m", kLargestNumber));
  plant->grown_length = grown.length;
  plan.radius = plant->radius =
      number("radius", given.has_radius(), given.radius(),
             height / (given.curves() ? 400.0 : 40.0));
  plant->leaf_size = number("leaf_size", given.has_leaf_size(),
                            given.leaf_size(), height / 20);
  const Color leaf_color =
      given.has_leaf_color()
          ? read.values().Srgb("plant.leaf_color", given.leaf_color())
          : Color{0.3F, 0.55F, 0.2F};
  plan.looks = {{},
                {.color = read.table().Add("plant.leaf_color", leaf_color)}};
  plan.rest = plant->RestOf(read.Values());
  if (!sways) return;
  auto sway = std::make_shared<nature::Sway>();
  sway->plant = plant;
  sway->stem_count = grown.stems.size();
  sway->flexibility =
      number("flexibility", given.has_flexibility(), given.flexibility(), 1);
  sway->gustiness = number("gustiness", given.has_gustiness(),
                           given.gustiness(), 0.6, {0, 10});
  read.node().components.push_back(std::move(sway));
}

absl::Status CompileIfs(const v1::Node& source, CompileContext& context,
                        Node& node) {
  constexpr uint64_t kBytesPerPoint = 48;
  constexpr float kLeastWeight = 0.01F;
  if (!source.has_ifs()) return absl::OkStatus();
  const v1::Ifs& given = source.ifs();
  if (given.maps().empty() || given.maps_size() > 64)
    return InField("ifs.maps", Invalid("takes from 1 to 64"));
  if (source.has_copies())
    return InField("copies",
                   Invalid("cannot repeat an `ifs`; give it another map"));
  DeformReader read(context, node);
  auto system = std::make_shared<nature::FunctionSystem>();
  const bool has_colors =
      std::ranges::any_of(given.maps(), &v1::IfsMap::has_color);
  for (const v1::IfsMap& one : given.maps()) {
    const std::string path = Indexed("ifs.maps", system->maps.size());
    const auto axis = [&](int i, bool is_given, const v1::Vec3& value) {
      const std::string field = fmt::format("{}.{}", path, "xyz"[i]);
      return is_given ? read.Vector(field, value)
                      : read.table().Add(field, Vec3::Axis(i));
    };
    nature::FunctionSystem::Map& map = system->maps.emplace_back();
    map.axes = {axis(0, one.has_x(), one.x()), axis(1, one.has_y(), one.y()),
                axis(2, one.has_z(), one.z())};
    map.position = read.Vector(path + ".position", one.position());
    map.scale =
        read.Scale(path + ".scale", one.has_scale() ? &one.scale() : nullptr);
    map.rotation = read.Rotation(path + ".rotation", one.rotation());
    if (has_colors)
      map.color = read.table().Add(
          path + ".color",
          one.has_color() ? read.values().Srgb(path + ".color", one.color())
                          : node.material->fixed.color);
  }
  system->radius = read.Number(
      "ifs.radius", given.has_radius() ? given.radius() : 0.004, kNonNegative);
  const int count = given.has_count()
                        ? read.Count("ifs.count", given.count(), 1, 1e8)
                        : 50'000;
  read.values().Fail("ifs.count",
                     context.Reserve(count, kBytesPerPoint, "points"));
  const PropertyValues values = read.Values();
  std::vector<double> sums;
  double total = 0, growth = 0;
  for (int i = 0; i < given.maps_size(); ++i) {
    const Affine map = system->maps[i].At(values);
    const double area =
        std::max({Length(Cross(map.x, map.y)), Length(Cross(map.y, map.z)),
                  Length(Cross(map.z, map.x)), kLeastWeight});
    const double weight =
        given.maps(i).has_weight()
            ? read.values().Number(Indexed("ifs.maps", i) + ".weight",
                                   given.maps(i).weight(), kPositive)
            : area;
    sums.push_back(total += weight);
    // A flat system may leave Z alone.
    const bool keeps_z = map.x.z == 0 && map.y.z == 0 && map.origin.z == 0;
    growth += weight *
              std::log(std::max(
                  StretchOf(keeps_z ? Affine{map.x, map.y, {}} : map), 1e-9F));
  }
  KINEMA_RETURN_IF_ERROR(read.status());
  if (!(growth < -1e-4 * total))
    return InField("ifs.maps",
                   Invalid("do not shrink space, so their points would not "
                           "settle; give them a `scale` under 1"));
  Random random = context.RandomFor(node.id, kIfsStream, 0);
  system->choices.resize(count);
  for (uint8_t& choice : system->choices)
    choice = std::upper_bound(sums.begin(), sums.end() - 1,
                              random.Uniform() * total) -
             sums.begin();
  node.components.push_back(std::move(system));
  return absl::OkStatus();
}

}  // namespace kinema::scene
