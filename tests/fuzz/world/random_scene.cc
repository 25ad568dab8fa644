#include "tests/fuzz/world/random_scene.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/base/status.h"
#include "tests/fuzz/world/samples.h"
#include "tests/fuzz/world/schema.h"

namespace kinema::fuzz {
namespace {

// What the samples hold.
struct Stock {
  static const Stock& Get() {
    static const Stock stock;
    return stock;
  }

  Stock() : samples(Samples()) {
    for (Sample& sample : samples) {
      for (const Site& site : SitesOf(sample.scene)) Take(*site.message);
    }
    for (auto& [field, list] : words) std::ranges::sort(list);
  }

  void Take(const Message& message) {
    messages[message.GetDescriptor()].push_back(&message);
    const auto& access = *message.GetReflection();
    for (const Field* field : FieldsSetIn(message)) {
      const bool is_text = field->cpp_type() == Field::CPPTYPE_STRING;
      if (!field->is_repeated()) {
        if (is_text) words[field].push_back(access.GetString(message, field));
        continue;
      }
      for (int i = 0; i < access.FieldSize(message, field); ++i) {
        if (is_text)
          words[field].push_back(access.GetRepeatedString(message, field, i));
        if (field->is_map()) Take(access.GetRepeatedMessage(message, field, i));
      }
    }
  }

  std::vector<Sample> samples;
  std::map<const Field*, std::vector<std::string>> words;
  std::map<const google::protobuf::Descriptor*, std::vector<const Message*>>
      messages;
};

class Mutator {
 public:
  Mutator(v1::Scene& scene, Magnitudes magnitudes, Random& random)
      : sites_(SitesOf(scene)), magnitudes_(magnitudes), random_(random) {
    for (const Site& site : sites_) {
      const Field* name =
          site.message->GetDescriptor()->FindFieldByName("name");
      if (name == nullptr) continue;
      names_.push_back(
          site.message->GetReflection()->GetString(*site.message, name));
    }
  }

  void Run() {
    const auto [site, field] = ChooseField();
    Message& message = *site->message;
    const auto& access = *message.GetReflection();
    path_ = site->path;
    if (std::ranges::count(FieldsSetIn(message), field) == 0) {
      Fill(message, *field, 0);
    } else if (field->is_map() || !field->is_repeated()) {
      if (OneIn(3)) access.ClearField(&message, field);
      if (!OneIn(4)) Put(message, *field, kAppend, 0);
    } else if (const int size = access.FieldSize(message, field); OneIn(3)) {
      access.SwapElements(&message, field, Below(size), size - 1);
      access.RemoveLast(&message, field);
    } else {
      Put(message, *field, OneIn(2) ? Below(size) : kAppend, 0);
    }
  }

 private:
  static constexpr int kAppend = std::numeric_limits<int>::max();

  int Below(size_t count) { return static_cast<int>(random_.Bits() % count); }
  bool OneIn(int count) { return Below(count) == 0; }
  template <typename List>
  const auto& Pick(const List& list) {
    return list[Below(list.size())];
  }

  // Each field of the schema is as likely, however many messages have it.
  std::pair<const Site*, const Field*> ChooseField() {
    std::vector<const Field*> fields;
    std::map<const google::protobuf::Descriptor*, std::vector<const Site*>> all;
    for (const Site& site : sites_) {
      const auto* type = site.message->GetDescriptor();
      all[type].push_back(&site);
      if (all[type].size() > 1) continue;
      for (const Field* field : FieldsOf(*type)) fields.push_back(field);
    }
    const Field* field = Pick(fields);
    // Most of a node's fields rule each other out.
    if (field->containing_type() == v1::Node::descriptor())
      field = Pick(fields);
    return {Pick(all[field->containing_type()]), field};
  }

  double Number(const Field& field, double old) {
    constexpr double kEndless = std::numeric_limits<double>::infinity();
    constexpr std::array kEdges = {
        0.0,   1e-300,   1e-30,
        1e-9,  1e-6,     1e-3,
        180.0, 1e3,      65536.0,
        1e6,   1e9,      5e9,
        1e300, kEndless, std::numeric_limits<double>::quiet_NaN()};
    if (magnitudes_ == Magnitudes::kAny && OneIn(3))
      return Pick(kEdges) * (OneIn(4) ? -1 : 1);
    if (field.cpp_type() != Field::CPPTYPE_DOUBLE)
      return Below(OneIn(4) ? 24 : 6);
    if (old != 0 && OneIn(2)) return old * std::exp(random_.Signed());
    switch (Below(8)) {
      case 0:
        return Below(2);
      case 1:
        return 2 * random_.Signed();
      case 2:
        return std::pow(100, random_.Signed());
      case 3:
        return 1 + 4 * random_.Uniform();
      default:
        return random_.Uniform();
    }
  }

  // A property goes by the path of its field within the node.
  std::string PathOfANumber() {
    const std::string node = path_.substr(0, path_.find('.')) + ".";
    std::vector<std::string> paths = {"position", "rotation", "scale"};
    for (const Site& site : sites_) {
      if (!site.path.starts_with(node) ||
          site.path.starts_with(node + "tracks"))
        continue;
      for (const Field* field : FieldsOf(*site.message->GetDescriptor())) {
        if (field->message_type() != nullptr) continue;
        paths.push_back(JoinPath(site.path.substr(node.size()), field->name()));
      }
    }
    return Pick(paths);
  }

  std::string Word(const Field& field) {
    if (field.name() == "property" && !OneIn(4)) return PathOfANumber();
    const auto& words = Stock::Get().words;
    const auto known = words.find(&field);
    if (known != words.end() && OneIn(2)) return Pick(known->second);
    return names_.empty() || field.name() == "name"
               ? fmt::format("made{}", Below(100))
               : Pick(names_);
  }

  void Invent(Message& message, int depth) {
    const auto& type = *message.GetDescriptor();
    const auto& known = Stock::Get().messages;
    const bool is_whole = IsTuple(type) || type.map_key() != nullptr;
    if (!is_whole && known.contains(&type) && (depth > 1 || !OneIn(3))) {
      message.CopyFrom(*Pick(known.at(&type)));
      if (&type != v1::Track::descriptor()) return;
      Put(message, *type.FindFieldByName("property"), 0, depth);
      return;
    }
    for (const Field* field : FieldsOf(type)) {
      if (is_whole || (depth < 3 && Below(type.field_count() + 2) < 2))
        Fill(message, *field, depth + 1);
    }
  }

  void Fill(Message& message, const Field& field, int depth) {
    const bool many = field.is_repeated() && !field.is_map() && OneIn(2);
    for (int left = many ? 2 + Below(3) : 1; left > 0; --left)
      Put(message, field, kAppend, depth);
  }

  void Put(Message& message, const Field& field, int index, int depth) {
    const auto& access = *message.GetReflection();
    const bool appends = field.is_repeated() && index == kAppend;
    if (IsNumber(field)) {
      const double old = appends ? 0 : GetNumber(message, field, index);
      SetNumber(message, field, index, Number(field, old));
    } else if (field.cpp_type() == Field::CPPTYPE_BOOL) {
      access.SetBool(&message, &field,
                     !access.GetBool(message, &field) != OneIn(3));
    } else if (const auto* choices = field.enum_type()) {
      access.SetEnum(&message, &field,
                     choices->value(Below(choices->value_count())));
    } else if (field.message_type() != nullptr) {
      Invent(appends ? *access.AddMessage(&message, &field)
             : field.is_repeated()
                 ? *access.MutableRepeatedMessage(&message, &field, index)
                 : *access.MutableMessage(&message, &field),
             depth);
    } else if (appends) {
      access.AddString(&message, &field, Word(field));
    } else if (field.is_repeated()) {
      access.SetRepeatedString(&message, &field, index, Word(field));
    } else {
      access.SetString(&message, &field, Word(field));
    }
  }

  const std::vector<Site> sites_;
  const Magnitudes magnitudes_;
  Random& random_;
  // Of nodes, joints, states and all else that a field may refer to.
  std::vector<std::string> names_;
  // Of the message that is being changed.
  std::string path_;
};

std::set<const Field*> FamiliesIn(const v1::Scene& scene) {
  std::set<const Field*> families;
  for (const v1::Node& node : scene.nodes()) {
    for (const Field* field : FieldsSetIn(node)) families.insert(field);
  }
  return families;
}

}  // namespace

void Mutate(v1::Scene& scene, Magnitudes magnitudes, Random& random) {
  Mutator(scene, magnitudes, random).Run();
}

v1::Scene RandomValidScene(uint64_t seed) {
  Random random(seed, 0, 0, 0);
  const std::vector<Sample>& samples = Samples();
  v1::Scene scene = samples[seed % samples.size()].scene;
  scene::Limits limits = kSmallWorld;
  const auto attempt = [&](const auto& change) {
    v1::Scene changed = scene;
    change(changed);
    // The work of a step grows with its length.
    if (changed.has_rate() && changed.rate() < 2) return;
    if (!std::ranges::includes(FamiliesIn(changed), FamiliesIn(scene))) return;
    if (Load(changed, limits).ok()) scene = std::move(changed);
  };
  if (random.Bits() % 2 == 0) {
    attempt([&](v1::Scene& both) {
      for (const v1::Node& node :
           samples[random.Bits() % samples.size()].scene.nodes()) {
        if (std::ranges::count(both.nodes(), node.name(), &v1::Node::name) == 0)
          *both.add_nodes() = node;
      }
    });
  }
  // What claims far more memory than its start is slow too.
  limits.world_bytes =
      std::min(limits.world_bytes,
               Load(scene).value().blueprint->ReservedBytes() + 4'000'000);
  // Each attempt is a load, and files make that slower.
  const bool has_files =
      std::ranges::any_of(scene.nodes(), &v1::Node::has_model);
  const int attempts = IsSlowToLoad(scene) ? 1 : has_files ? 15 : 60;
  for (int i = 0; i < attempts; ++i) {
    attempt([&](v1::Scene& changed) {
      Mutate(changed, Magnitudes::kOrdinary, random);
    });
  }
  return scene;
}

}  // namespace kinema::fuzz
