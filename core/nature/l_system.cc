#include "core/nature/l_system.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "core/motion/formula.h"

namespace kinema::nature {
namespace {

bool IsMove(char letter) { return letter == 'F' || letter == 'f'; }
bool IsTurn(char letter) {
  return std::string_view("+-&^\\/").find(letter) != std::string_view::npos;
}

struct Token {
  char letter = 0;
  std::string arguments;
  // How many brackets it is within.
  int depth = 0;
};

absl::StatusOr<std::vector<Token>> Tokenize(const std::string& text) {
  std::vector<Token> tokens;
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == ' ' || letter == '\n' || letter == '\t') continue;
    if (letter <= ' ' || letter > '~' || letter == ')')
      return Invalid("has a stray character at column {}", i + 1);
    if (letter != '(') {
      depth -= letter == ']' ? 1 : 0;
      if (depth < 0) return Invalid("has a ] without a [ at column {}", i + 1);
      tokens.push_back({letter, "", depth});
      depth += letter == '[' ? 1 : 0;
      continue;
    }
    const size_t start = i;
    for (int open = 1; open > 0;) {
      if (++i == text.size())
        return Invalid("has a ( without a ) at column {}", start + 1);
      open += (text[i] == '(' ? 1 : 0) - (text[i] == ')' ? 1 : 0);
    }
    if (tokens.empty() || !tokens.back().arguments.empty())
      return Invalid("has numbers without a symbol at column {}", start + 1);
    tokens.back().arguments = text.substr(start + 1, i - start - 1);
  }
  if (depth > 0) return Invalid("has a [ without a ]");
  return tokens;
}

struct Module {
  float value() const { return count > 0 ? parameters[0] : 1; }

  char letter = 0;
  uint8_t count = 0;
  std::array<float, 4> parameters = {};
};

struct Rewrite {
  struct Successor {
    Token token;
    std::optional<Formula> arguments;
  };

  char letter = 0;
  size_t parameters = 0;
  std::optional<Formula> condition;
  std::vector<Successor> successors;
  double weight = 1;
  bool has_chance = false;
};

absl::StatusOr<Rewrite> ParseRule(const Production& rule,
                                  const Grammar& grammar) {
  KINEMA_ASSIGN_OR_RETURN(const std::vector<Token> head,
                          InField("from", Tokenize(rule.from)));
  if (head.size() != 1)
    return InField("from", Invalid("must be one symbol, such as A or A(l, w)"));
  std::vector<std::string> names;
  for (const char c : head[0].arguments) {
    if (names.empty() || c == ',') names.emplace_back();
    if (c != ',' && c != ' ') names.back() += c;
  }
  if (names.size() > Module().parameters.size())
    return InField("from", Invalid("a symbol has at most 4 parameters"));
  Rewrite rewrite = {
      .letter = head[0].letter,
      .parameters = names.size(),
      .weight = rule.weight,
      .has_chance = (rule.when + rule.to).find("random") != std::string::npos};
  names.emplace_back("random");
  for (const auto& [name, value] : grammar.constants) names.push_back(name);
  if (!rule.when.empty()) {
    KINEMA_ASSIGN_OR_RETURN(rewrite.condition,
                            InField("when", Formula::Parse(rule.when, names)));
  }
  KINEMA_ASSIGN_OR_RETURN(const std::vector<Token> tokens,
                          InField("to", Tokenize(rule.to)));
  for (const Token& token : tokens) {
    Rewrite::Successor& successor = rewrite.successors.emplace_back(token);
    if (token.arguments.empty()) continue;
    KINEMA_ASSIGN_OR_RETURN(
        successor.arguments,
        InField("to", Formula::Parse(token.arguments, names)));
  }
  return rewrite;
}

class Derivation {
 public:
  Derivation(const Grammar& grammar, const std::function<Random(int)>& random)
      : grammar_(grammar), make_random_(random) {}

  // The axiom is what a rule makes of a seed.
  absl::Status Start() {
    absl::StatusOr<Rewrite> axiom =
        ParseRule({"A", "", grammar_.axiom}, grammar_);
    if (!axiom.ok())
      return InField("axiom",
                     Invalid("{}", std::string(axiom.status().message())));
    for (const Production& rule : grammar_.rules) {
      KINEMA_ASSIGN_OR_RETURN(Rewrite rewrite,
                              InField(fmt::format("rules[{}]", rules_.size()),
                                      ParseRule(rule, grammar_)));
      rules_.push_back(std::move(rewrite));
    }
    KINEMA_RETURN_IF_ERROR(InField("axiom", Expand({}, *axiom, modules_)));
    for (const Module& module : modules_) values_.push_back(module.value());
    return absl::OkStatus();
  }

  absl::Status Step() {
    const size_t known = ++generation_;
    random_.reset();
    std::vector<Rewrite*> chosen;
    size_t total = 0;
    for (const Module& module : modules_) {
      chosen.push_back(Choose(module));
      total += chosen.back() == nullptr ? 1 : chosen.back()->successors.size();
    }
    if (total > kMostSymbols)
      return InField(
          "generations",
          TooLarge("generation {} would have {} symbols, and the most is {}",
                   generation_, total, kMostSymbols));
    std::vector<Module> next;
    std::vector<float> values;
    next.reserve(total);
    values.reserve(total * (known + 1));
    for (size_t i = 0; i < modules_.size(); ++i) {
      const std::span<const float> past =
          std::span(values_).subspan(i * known, known);
      if (chosen[i] == nullptr) {
        next.push_back(modules_[i]);
        values.insert(values.end(), past.begin(), past.end());
        values.push_back(modules_[i].value());
        continue;
      }
      const size_t first = next.size();
      KINEMA_RETURN_IF_ERROR(
          InField(fmt::format("rules[{}].to", chosen[i] - rules_.data()),
                  Expand(modules_[i], *chosen[i], next)));
      Inherit(modules_[i], past, *chosen[i], std::span(next).subspan(first),
              values);
    }
    modules_ = std::move(next);
    values_ = std::move(values);
    return absl::OkStatus();
  }

  Word Finish() {
    Word word = {.generations = generation_, .values = std::move(values_)};
    for (const Module& module : modules_)
      word.symbols.push_back({module.letter, module.count > 0});
    return word;
  }

 private:
  float Chance() {
    if (!random_) random_ = make_random_(generation_);
    return random_->Uniform();
  }

  std::span<const double> Variables(const Module& module, const Rewrite& rule) {
    variables_.assign(module.parameters.begin(),
                      module.parameters.begin() + module.count);
    variables_.push_back(rule.has_chance ? Chance() : 0);
    for (const auto& [name, value] : grammar_.constants)
      variables_.push_back(value);
    return variables_;
  }

  Rewrite* Choose(const Module& module) {
    Rewrite* chosen = nullptr;
    double weights = 0;
    for (Rewrite& rule : rules_) {
      if (rule.letter != module.letter || rule.parameters != module.count)
        continue;
      if (rule.condition && rule.condition->At(Variables(module, rule))[0] == 0)
        continue;
      weights += rule.weight;
      if (chosen == nullptr || Chance() * weights < rule.weight) chosen = &rule;
    }
    return chosen;
  }

  absl::Status Expand(const Module& module, Rewrite& rule,
                      std::vector<Module>& word) {
    for (auto& [token, arguments] : rule.successors) {
      Module& made = word.emplace_back(token.letter);
      if (!arguments) continue;
      const Numbers numbers = arguments->At(Variables(module, rule));
      const auto count = static_cast<uint8_t>(arguments->width());
      for (made.count = 0; made.count < count; ++made.count) {
        if (!(std::abs(numbers[made.count]) < 1e6))
          return Invalid("{} comes to {:g} in generation {}",
                         Quoted(token.arguments), numbers[made.count],
                         generation_);
        made.parameters[made.count] = static_cast<float>(numbers[made.count]);
      }
    }
    return absl::OkStatus();
  }

  // What a stem becomes outside brackets shares its length, so it lengthens.
  // All else that has a size grows from nothing, and so it branches.
  static void Inherit(const Module& parent, std::span<const float> past,
                      const Rewrite& rule, std::span<const Module> children,
                      std::vector<float>& values) {
    const auto is_heir = [&](size_t i) {
      return rule.successors[i].token.depth == 0 &&
             (IsMove(parent.letter) ? IsMove(children[i].letter)
                                    : children[i].letter == parent.letter);
    };
    float estate = 0;
    for (size_t i = 0; i < children.size(); ++i)
      estate += is_heir(i) ? std::abs(children[i].value()) : 0;
    for (size_t i = 0; i < children.size(); ++i) {
      const char letter = children[i].letter;
      const float own = children[i].value();
      const bool grows =
          IsMove(letter) || letter == 'L' ||
          (IsTurn(letter) && rule.successors[i].token.depth == 0);
      for (const float was : past) {
        if (is_heir(i) && estate > 0) {
          values.push_back(was * std::abs(own) / estate);
        } else {
          values.push_back(grows ? 0 : own);
        }
      }
      values.push_back(own);
    }
  }

  const Grammar& grammar_;
  const std::function<Random(int)>& make_random_;
  std::optional<Random> random_;
  std::vector<Rewrite> rules_;
  int generation_ = 0;
  std::vector<Module> modules_;
  std::vector<float> values_;
  std::vector<double> variables_;
};

}  // namespace

float Word::ValueOf(size_t symbol, float generation) const {
  const float* history = &values[symbol * (generations + 1)];
  const int before = std::min(static_cast<int>(generation), generations);
  return Lerp(history[before], history[std::min(before + 1, generations)],
              generation - static_cast<float>(before));
}

absl::StatusOr<Word> Derive(const Grammar& grammar,
                            const std::function<Random(int)>& random) {
  Derivation derivation(grammar, random);
  KINEMA_RETURN_IF_ERROR(derivation.Start());
  for (int i = 0; i < grammar.generations; ++i)
    KINEMA_RETURN_IF_ERROR(derivation.Step());
  return derivation.Finish();
}

}  // namespace kinema::nature
