#include "client/cli/picture_details.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "client/cli/detail_reader.h"
#include "client/cli/plans.h"
#include "client/render/picture_sink.h"

namespace kinema::cli {
namespace {

template <size_t N>
using Words = std::array<std::string_view, N>;

void ReadCommon(DetailReader& read, const Invocation& call, bool is_sequence,
                bool& surfaces) {
  if (read.Has("--liquids"))
    surfaces = read.Choice("--liquids", Words<2>{"surface", "particles"}) == 0;
  if (call.file.empty() && !call.sets.empty())
    read.Complain(
        fmt::format("--set needs a file, and \"{}\" is none", call.session));
  if (call.from_seconds && !is_sequence)
    read.Complain(
        "--from needs a sequence; put %04d in the name, or choose one moment "
        "with --time");
  if (call.from_seconds && call.seconds && *call.from_seconds > *call.seconds)
    read.Complain("--from is after --time, which is where a sequence ends");
}

double ReadBetween(DetailReader& read, const std::string& option, double least,
                   double most) {
  const double number = read.Number(option);
  if (number < least || number > most)
    read.Refuse(option, fmt::format("a number from {} to {}", least, most),
                fmt::format("{}", number));
  return std::clamp(number, least, most);
}

render::Settings ReadSettings(DetailReader& read) {
  constexpr double kLongestSide = 8192;
  constexpr int kMostSamples = 65536;
  constexpr std::array<render::Settings, 3> kQualities = {
      {{640, 360, 4, 2}, {1280, 720, 16, 3}, {1280, 720, 128, 6}}};
  render::Settings settings =
      kQualities[read.Has("--quality")
                     ? read.Choice("--quality",
                                   Words<3>{"draft", "good", "best"})
                     : 1];
  if (read.Has("--size")) {
    const std::string text = read.Text("--size");
    const std::vector<double> size = ParseNumbers(
        absl::StrReplaceAll(text, {{"x", ","}, {"X", ","}, {"×", ","}}));
    const auto fits = [](double side) {
      return side >= 1 && side <= kLongestSide && side == std::round(side);
    };
    if (size.size() == 2 && std::ranges::all_of(size, fits)) {
      settings.width = static_cast<int>(size[0]);
      settings.height = static_cast<int>(size[1]);
    } else {
      read.Refuse("--size",
                  fmt::format("WIDTHxHEIGHT, each from 1 to {}", kLongestSide),
                  text);
    }
  }
  if (read.Has("--samples"))
    settings.samples =
        static_cast<int>(ReadBetween(read, "--samples", 1, kMostSamples));
  if (read.Has("--sky"))
    settings.sky = static_cast<render::Sky>(
        1 + read.Choice("--sky",
                        Words<5>{"day", "dusk", "night", "white", "black"}));
  if (read.Has("--exposure"))
    settings.exposure =
        static_cast<float>(std::exp2(ReadBetween(read, "--exposure", -20, 20)));
  settings.denoise = read.All("--no-denoise").empty();
  return settings;
}

void ReadViewpoint(DetailReader& read, RenderPlan& plan) {
  constexpr double kFarthest = 1e9;
  const auto place = [&](const char* option) -> std::optional<footage::Vec3> {
    if (!read.Has(option)) return std::nullopt;
    const v1::Vec3 at = read.Vector(option);
    return clamp(glm::dvec3(at.x(), at.y(), at.z()), -kFarthest, kFarthest);
  };
  const Words<3> ways = {"--camera", "--view", "--eye"};
  if (std::ranges::count_if(ways, [&](std::string_view way) {
        return read.Has(std::string(way));
      }) > 1)
    read.Complain("give only one of --camera, --view and --eye");
  if (read.Has("--camera")) plan.camera = read.Text("--camera");
  if (read.Has("--view")) {
    const std::vector<double> angles =
        read.Numbers("--view", 2, "AZIMUTH,ELEVATION");
    plan.angles = footage::Vec2(std::fmod(angles[0], 360),
                                std::clamp(angles[1], -90.0, 90.0));
  }
  plan.eye = place("--eye");
  plan.target = place("--target");
  if (plan.target && !plan.eye) read.Complain("--target needs --eye");
  if (plan.target && plan.target == plan.eye)
    read.Complain("--eye and --target are the same place");
}

}  // namespace

absl::StatusOr<RenderPlan> RenderPlanOf(const Invocation& call) {
  const footage::OutputName output(call.output);
  if (absl::Status named = render::CheckPictureName(output); !named.ok())
    return named;
  DetailReader read("render", call.details);
  RenderPlan plan = {ReadSettings(read),
                     output.is_numbered() || render::IsFilm(output)};
  ReadCommon(read, call, plan.is_sequence, plan.surfaces);
  ReadViewpoint(read, plan);
  if (plan.is_sequence) plan.shutter = 0.5;
  if (read.Has("--shutter"))
    plan.shutter = ReadBetween(read, "--shutter", 0, 1);
  return read.Finish(std::move(plan));
}

absl::StatusOr<ExportPlan> ExportPlanOf(const Invocation& call) {
  const footage::OutputName output(call.output);
  const absl::StatusOr<exporting::Format> format = exporting::FormatOf(output);
  if (!format.ok()) return format.status();
  DetailReader read(output.suffix(), call.details);
  ExportPlan plan = {*format, !format->is_still || output.is_numbered(),
                     !format->is_data};
  ReadCommon(read, call, plan.is_sequence, plan.surfaces);
  plan.points = output.suffix() == ".csv" && !read.All("--points").empty();
  return read.Finish(plan);
}

absl::Status CheckRender(const Invocation& call) {
  return RenderPlanOf(call).status();
}
absl::Status CheckExport(const Invocation& call) {
  return ExportPlanOf(call).status();
}

}  // namespace kinema::cli
