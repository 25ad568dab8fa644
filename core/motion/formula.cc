#include "core/motion/formula.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "absl/strings/ascii.h"
#include "core/base/names.h"
#include "core/base/smooth_step.h"
#include "core/base/status.h"
#include "muParser.h"

namespace kinema {
namespace {

constexpr size_t kLongestFormula = 4000;

double Floor(double x) { return std::floor(x); }
double Ceil(double x) { return std::ceil(x); }
double Round(double x) { return std::round(x); }
double Fract(double x) { return x - std::floor(x); }
double Mod(double x, double y) { return x - y * std::floor(x / y); }
double Pow(double x, double y) { return std::pow(x, y); }
double Clamp(double x, double low, double high) {
  return std::min(std::max(x, low), high);
}
double Mix(double a, double b, double t) { return a + (b - a) * t; }
double Step(double edge, double x) { return x < edge ? 0 : 1; }
double SmoothStep(double low, double high, double x) {
  return kinema::SmoothStep((x - low) / (high - low));
}

void DefineNames(mu::Parser& parser) {
  parser.ClearConst();
  parser.DefineConst("pi", std::numbers::pi);
  parser.DefineConst("e", std::numbers::e);
  parser.DefineFun("floor", Floor);
  parser.DefineFun("ceil", Ceil);
  parser.DefineFun("round", Round);
  parser.DefineFun("fract", Fract);
  parser.DefineFun("mod", Mod);
  parser.DefineFun("pow", Pow);
  parser.DefineFun("clamp", Clamp);
  parser.DefineFun("mix", Mix);
  parser.DefineFun("step", Step);
  parser.DefineFun("smoothstep", SmoothStep);
}

// muparser would let a formula assign to `t` or draw an unseeded random number.
absl::Status CheckPure(const std::string& text) {
  for (size_t i = 0; i < text.size(); ++i) {
    if (!absl::ascii_isprint(text[i]) && !absl::ascii_isspace(text[i])) {
      return Invalid("character {} is not one that formulas use", i + 1);
    }
    const bool compares =
        text[i + 1] == '=' || (i > 0 && std::string_view("<>=!").find(
                                            text[i - 1]) != std::string::npos);
    if (text[i] == '=' && !compares)
      return Invalid("a formula cannot assign; compare with ==");
  }
  if (text.find("rnd") != std::string::npos)
    return Invalid("unknown name \"rnd\"");
  return absl::OkStatus();
}

absl::Status Explain(const mu::Parser& parser, const mu::ParserError& error) {
  const std::string& token = error.GetToken();
  if (error.GetCode() != mu::ecUNASSIGNABLE_TOKEN || token.empty() ||
      !absl::ascii_isalpha(token[0])) {
    return Invalid("does not parse: {}", error.GetMsg());
  }
  std::vector<std::string> known;
  for (const auto& variable : parser.GetVar()) known.push_back(variable.first);
  known.insert(known.end(), {"pi", "e"});
  for (const auto& function : parser.GetFunDef())
    known.push_back(function.first);
  return Invalid("unknown name {}{}", Quoted(token), SuggestName(token, known));
}

}  // namespace

struct Formula::Workspace {
  std::vector<double> variables;
  mu::Parser parser;
};

Formula::Formula() : workspace_(std::make_unique<Workspace>()) {}
Formula::Formula(Formula&& other) noexcept = default;
Formula& Formula::operator=(Formula&& other) noexcept = default;
Formula::~Formula() = default;

absl::StatusOr<Formula> Formula::Parse(
    const std::string& text, const std::vector<std::string>& variables) {
  if (text.size() > kLongestFormula) {
    return Invalid("is longer than {} characters", kLongestFormula);
  }
  KINEMA_RETURN_IF_ERROR(CheckPure(text));
  Formula formula;
  mu::Parser& parser = formula.workspace_->parser;
  try {
    DefineNames(parser);
    formula.workspace_->variables.resize(variables.size());
    if (std::ranges::any_of(variables, [](const std::string& name) {
          return name.find('.') != std::string::npos;
        })) {
      parser.DefineNameChars(
          (std::string(parser.ValidNameChars()) + '.').c_str());
    }
    for (size_t i = 0; i < variables.size(); ++i) {
      parser.DefineVar(variables[i], &formula.workspace_->variables.at(i));
    }
    parser.SetExpr(text);
    parser.Eval(formula.width_);
  } catch (const mu::ParserError& error) {
    return Explain(parser, error);
  }
  if (formula.width_ > static_cast<int>(Numbers().size())) {
    return Invalid("has {} expressions, and no property has that many numbers",
                   formula.width_);
  }
  return formula;
}

Numbers Formula::At(std::span<const double> variables) {
  std::copy_n(variables.begin(),
              std::min(variables.size(), workspace_->variables.size()),
              workspace_->variables.begin());
  Numbers results = {};
  try {
    // Asked for several results, muparser parses the text again on every call.
    if (width_ == 1) return {workspace_->parser.Eval()};
    int count = 0;
    std::copy_n(workspace_->parser.Eval(count), width_, results.begin());
  } catch (const mu::ParserError& /*error*/) {
    results.fill(std::nan(""));
  }
  return results;
}

}  // namespace kinema
