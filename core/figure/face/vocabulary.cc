#include "core/figure/face/vocabulary.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "core/figure/roles.h"

namespace kinema::figure {
namespace {

using Row = std::array<const char*, 3>;

std::vector<std::string> BothSides(const std::string& name) {
  if (!name.ends_with('*')) return {name};
  return {name.substr(0, name.size() - 1) + "Left",
          name.substr(0, name.size() - 1) + "Right"};
}

std::vector<std::string> SplitWords(std::string_view text) {
  return absl::StrSplit(std::string(text), ' ', absl::SkipEmpty());
}

std::vector<Expression> ExpressionsOf(std::initializer_list<Row> rows,
                                      float unit = 1) {
  std::vector<Expression> all;
  for (const auto& [name, rising, falling] : rows) {
    Expression& one =
        all.emplace_back(name, ParseRecipe(rising),
                         ParseRecipe(falling == nullptr ? "" : falling));
    for (Recipe* recipe : {&one.rising, &one.falling}) {
      for (auto& [movement, amount] : *recipe) amount *= unit;
    }
  }
  return all;
}

// `name_l_name` stands for the right side's too.
void AddMirrored(std::vector<Expression>& all) {
  for (size_t i = 0, count = all.size(); i < count; ++i) {
    Expression other = all[i];
    const size_t side =
        std::min(other.name.find("_l_"), other.name.find("_lm"));
    if (side == std::string::npos || other.name.starts_with("yaw")) continue;
    other.name[side + 1] = 'r';
    for (Recipe* recipe : {&other.rising, &other.falling}) {
      for (auto& [movement, amount] : *recipe)
        movement += Movements()[movement].ends_with("Left") ? 1 : 0;
    }
    all.push_back(std::move(other));
  }
}

}  // namespace

const NameList& Movements() {
  static const auto* const names = [] {
    auto* list = new NameList;
    for (const std::string& name : SplitWords(
             "eyeBlink* eyeLookDown* eyeLookIn* eyeLookOut* eyeLookUp* "
             "eyeSquint* eyeWide* jawForward jaw* jawOpen mouthClose "
             "mouthFunnel mouthPucker mouth* mouthSmile* mouthFrown* "
             "mouthDimple* mouthStretch* mouthRollLower mouthRollUpper "
             "mouthShrugLower mouthShrugUpper mouthPress* mouthLowerDown* "
             "mouthUpperUp* browDown* browInnerUp browOuterUp* cheekPuff "
             "cheekSquint* noseSneer* tongueOut PP FF TH DD kk CH SS nn RR aa "
             "E ih oh ou headPitch headYaw headRoll")) {
      for (std::string& one : BothSides(name)) list->Add(std::move(one));
    }
    return list;
  }();
  return *names;
}

Recipe ParseRecipe(std::string_view text) {
  const std::vector<std::string> words = SplitWords(text);
  Recipe recipe;
  for (size_t i = 0; i + 1 < words.size(); i += 2) {
    float amount = 0;
    if (!absl::SimpleAtof(words[i + 1], &amount)) continue;
    for (const std::string& name : BothSides(words[i]))
      recipe.emplace_back(Movements().Find(name).value_or(0), amount);
  }
  return recipe;
}

std::optional<int> MovementNamed(std::string_view name) {
  // VRM's, and those that name a vowel by one letter.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7>
      kAliases = {{{"a", "aa"},
                   {"i", "ih"},
                   {"u", "ou"},
                   {"o", "oh"},
                   {"ee", "e"},
                   {"blinkleft", "eyeblinkleft"},
                   {"blinkright", "eyeblinkright"}}};
  std::string key;
  for (const std::string& word : WordsOf(name)) {
    if (word == "viseme" || word == "v" || word == "shape" || word == "mth") {
      key.clear();
    } else if (word == "l" || word == "r") {
      key += word == "l" ? "left" : "right";
    } else {
      key += word;
    }
  }
  for (const auto& [alias, meant] : kAliases) {
    if (key == alias) key = meant;
  }
  for (int movement = 0; movement < kHeadPitch; ++movement) {
    if (absl::AsciiStrToLower(Movements()[movement]) == key) return movement;
  }
  return std::nullopt;
}

std::span<const Expression> ActionUnits() {
  static const auto* const all =
      new auto(ExpressionsOf({{"1", "browInnerUp 1"},
                              {"2", "browOuterUp* 1"},
                              {"4", "browDown* 1"},
                              {"5", "eyeWide* 1"},
                              {"6", "cheekSquint* 1"},
                              {"7", "eyeSquint* 1"},
                              {"8", "mouthClose 1"},
                              {"9", "noseSneer* 1"},
                              {"10", "mouthUpperUp* 1"},
                              {"12", "mouthSmile* 1"},
                              {"14", "mouthDimple* 1"},
                              {"15", "mouthFrown* 1"},
                              {"16", "mouthLowerDown* 1"},
                              {"17", "mouthShrugLower 1"},
                              {"18", "mouthPucker 1"},
                              {"19", "tongueOut 1"},
                              {"20", "mouthStretch* 1"},
                              {"22", "mouthFunnel 1"},
                              {"23", "mouthPress* 0.6 mouthPucker 0.3"},
                              {"24", "mouthPress* 1"},
                              {"25", "mouthLowerDown* 0.3 mouthUpperUp* 0.2"},
                              {"26", "jawOpen 0.45"},
                              {"27", "jawOpen 1"},
                              {"28", "mouthRollLower 1 mouthRollUpper 1"},
                              {"29", "jawForward 1"},
                              {"34", "cheekPuff 1"},
                              {"43", "eyeBlink* 1"},
                              {"45", "eyeBlink* 1"},
                              {"46", "eyeBlinkLeft 1"},
                              {"51", "headYaw 0.7"},
                              {"52", "headYaw -0.7"},
                              {"53", "headPitch -0.5"},
                              {"54", "headPitch 0.5"},
                              {"55", "headRoll -0.4"},
                              {"56", "headRoll 0.4"},
                              {"61", "eyeLookOutLeft 1 eyeLookInRight 1"},
                              {"62", "eyeLookInLeft 1 eyeLookOutRight 1"},
                              {"63", "eyeLookUp* 1"},
                              {"64", "eyeLookDown* 1"}}));
  return *all;
}

std::span<const Expression> Emotions() {
  static const auto* const all = [] {
    auto* list = new std::vector<Expression>;
    // The prototypes of EMFACS.
    for (const auto& [name, units] : {std::pair("happiness", "6 12"),
                                      {"sadness", "1 4 15"},
                                      {"surprise", "1 2 5 26"},
                                      {"fear", "1 2 4 5 7 20 26"},
                                      {"anger", "4 5 7 23"},
                                      {"disgust", "9 15 16"}}) {
      Recipe& recipe = list->emplace_back(name).rising;
      for (const std::string& unit : SplitWords(units)) {
        const Recipe& part =
            std::ranges::find(ActionUnits(), unit, &Expression::name)->rising;
        recipe.insert(recipe.end(), part.begin(), part.end());
      }
    }
    return list;
  }();
  return *all;
}

std::span<const Expression> VisemesByParts() {
  static const auto* const all = new auto(ExpressionsOf(
      {{"PP", "mouthPress* 0.7 mouthRollLower 0.2 mouthRollUpper 0.2"},
       {"FF", "jawOpen 0.08 mouthRollLower 0.7 mouthUpperUp* 0.35"},
       {"TH", "jawOpen 0.2 tongueOut 0.6 mouthUpperUp* 0.2"},
       {"DD", "jawOpen 0.16 mouthUpperUp* 0.2 mouthStretch* 0.15"},
       {"kk", "jawOpen 0.26 mouthStretch* 0.2"},
       {"CH", "jawOpen 0.1 mouthFunnel 0.7 mouthUpperUp* 0.2"},
       {"SS",
        "jawOpen 0.05 mouthStretch* 0.4 mouthUpperUp* 0.3 mouthLowerDown* 0.3"},
       {"nn", "jawOpen 0.18 mouthStretch* 0.1"},
       {"RR", "jawOpen 0.14 mouthFunnel 0.4 mouthPucker 0.3"},
       {"aa", "jawOpen 0.7 mouthUpperUp* 0.15"},
       {"E", "jawOpen 0.4 mouthStretch* 0.4 mouthUpperUp* 0.2"},
       {"ih",
        "jawOpen 0.2 mouthStretch* 0.5 mouthSmile* 0.2 mouthUpperUp* 0.2"},
       {"oh", "jawOpen 0.45 mouthFunnel 0.6 mouthPucker 0.35"},
       {"ou", "jawOpen 0.16 mouthPucker 0.9 mouthFunnel 0.3"}}));
  return *all;
}

std::span<const Expression> Mpeg4Parameters() {
  // A unit is a 1024th of a distance on the face. Each amount is that for the
  // whole distance.
  static const auto* const all = [] {
    auto* list = new auto(ExpressionsOf(
        {{"open_jaw", "jawOpen 1"},
         {"lower_t_midlip", "mouthRollUpper 3", "mouthUpperUp* 3"},
         {"raise_b_midlip", "mouthShrugLower 4", "mouthLowerDown* 3"},
         {"stretch_l_cornerlip", "mouthStretchLeft 5", "mouthPucker 2.5"},
         {"lower_t_lip_lm", "mouthRollUpper 1.5", "mouthUpperUpLeft 3"},
         {"raise_b_lip_lm", "mouthPressLeft 2", "mouthLowerDownLeft 3"},
         {"raise_l_cornerlip", "mouthSmileLeft 3", "mouthFrownLeft 4"},
         {"thrust_jaw", "jawForward 3"},
         {"shift_jaw", "jawRight 5", "jawLeft 5"},
         {"push_b_lip", "mouthFunnel 2", "mouthRollLower 4"},
         {"push_t_lip", "mouthFunnel 2", "mouthRollUpper 4"},
         {"depress_chin", "mouthShrugLower 4"},
         {"close_t_l_eyelid", "eyeBlinkLeft 1", "eyeWideLeft 4"},
         {"close_b_l_eyelid", "eyeSquintLeft 3"},
         {"raise_l_i_eyebrow", "browInnerUp 2.5", "browDownLeft 5"},
         {"raise_l_m_eyebrow", "browInnerUp 1.2 browOuterUpLeft 2.5",
          "browDownLeft 5"},
         {"raise_l_o_eyebrow", "browOuterUpLeft 5"},
         {"squeeze_l_eyebrow", "browDownLeft 8"},
         {"puff_l_cheek", "cheekPuff 3"},
         {"lift_l_cheek", "cheekSquintLeft 6"},
         {"thrust_tongue_tip", "tongueOut 2"},
         {"raise_nose", "noseSneer* 8"}},
        1.0F / 1024));
    // These are in 100,000ths of a radian.
    std::ranges::move(
        ExpressionsOf(
            {{"pitch_l_eyeball", "eyeLookDownLeft 1.91", "eyeLookUpLeft 1.91"},
             {"yaw_l_eyeball", "eyeLookOutLeft 1.91", "eyeLookInLeft 1.91"},
             {"yaw_r_eyeball", "eyeLookInRight 1.91", "eyeLookOutRight 1.91"},
             {"head_pitch", "headPitch 1", "headPitch -1"},
             {"head_yaw", "headYaw 1", "headYaw -1"},
             {"head_roll", "headRoll 1", "headRoll -1"}},
            1e-5F),
        std::back_inserter(*list));
    AddMirrored(*list);
    return list;
  }();
  return *all;
}

}  // namespace kinema::figure
