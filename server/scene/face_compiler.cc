// A node's `face` and `speech`.

#include <algorithm>
#include <set>

#include "absl/strings/str_join.h"
#include "core/figure/face/face.h"
#include "core/figure/face/face_muscles.h"
#include "server/scene/derived_rig.h"
#include "server/scene/figure_compiler.h"
#include "server/scene/property_reader.h"
#include "server/scene/speech_reader.h"

namespace kinema::scene {
namespace {

using figure::Expression;
using Amounts = std::map<std::string, double>;

// Each movement of a run of them, alone.
std::vector<Expression> AloneFrom(int first, int count) {
  std::vector<Expression> all(count);
  for (int i = 0; i < count; ++i)
    all[i] = {figure::Movements()[first + i], {{first + i, 1}}};
  return all;
}

std::vector<std::string> NamesOf(std::span<const Expression> all) {
  std::vector<std::string> names(all.size());
  std::ranges::transform(all, names.begin(), &Expression::name);
  return names;
}

class FaceReader {
 public:
  FaceReader(const v1::Node& source, const Rig& rig,
             std::shared_ptr<const figure::Humanoid> humanoid,
             CompileContext& context, Node& node)
      : source_(source),
        rig_(rig),
        context_(context),
        node_(node),
        add_("", node.properties, read_) {
    settings_.outlets = std::make_shared<figure::FaceOutlets>(rig, *humanoid);
    settings_.figure = std::move(humanoid);
  }

  absl::StatusOr<figure::FaceSettings> Read() && {
    static const auto* const visemes =
        new auto(AloneFrom(figure::kFirstViseme, figure::kVisemeCount));
    static const auto* const jaw =
        new Expression{"jaw", figure::ParseRecipe("jawOpen 1")};
    const v1::Face& face = source_.face();
    Amounts emotions = Sorted(face.emotions());
    if (source_.has_speech()) ReadSpeech(source_.speech(), emotions);
    ReadControls("face.emotions", figure::Emotions(), emotions, kZeroToOne);
    ReadControls("face.action_units", figure::ActionUnits(),
                 Sorted(face.action_units()), kZeroToOne);
    ReadControls("face.visemes", *visemes, Sorted(face.visemes()), kZeroToOne);
    ReadControls("face.mpeg4", figure::Mpeg4Parameters(), Sorted(face.mpeg4()),
                 {-1e6, 1e6});
    ReadControls("face", std::span(jaw, 1),
                 face.jaw() == 0 ? Amounts() : Amounts{{"jaw", face.jaw()}},
                 kZeroToOne);
    ReadEyes(face);
    ReadShapes(face);
    KINEMA_RETURN_IF_ERROR(read_.status());
    return std::move(settings_);
  }

 private:
  bool IsTracked(const std::string& property) const {
    return std::ranges::count(source_.tracks(), property,
                              &v1::Track::property) > 0;
  }

  // Returns whether any of it can be shown. If it is `wanted`, what cannot is
  // an error or a warning.
  bool Check(const std::string& field, const figure::Recipe& recipe,
             bool wanted) {
    const std::vector<std::string> lacking = settings_.outlets->Lacking(recipe);
    const std::string list =
        absl::StrJoin(std::set(lacking.begin(), lacking.end()), ", ");
    if (wanted && lacking.size() == recipe.size())
      read_.Fail(field,
                 Invalid("needs blend shapes that the model lacks: {}", list));
    if (wanted && !lacking.empty())
      context_.Warn(field, "shows only in part, since the model lacks " + list);
    return lacking.size() < recipe.size();
  }

  // Each that the rig can show becomes a property.
  void ReadControls(const std::string& field, std::span<const Expression> all,
                    const Amounts& given, Range range) {
    for (const auto& [name, amount] : given) {
      if (std::ranges::count(all, name, &Expression::name) == 0)
        read_.Fail(field, Invalid("has none named {}{}", Quoted(name),
                                  SuggestName(name, NamesOf(all))));
    }
    for (const Expression& expression : all) {
      const std::string path = field + "." + expression.name;
      const auto amount = given.find(expression.name);
      if (Check(path, expression.rising,
                amount != given.end() || IsTracked(path)))
        settings_.controls.push_back(
            {add_.Number(path, amount == given.end() ? 0 : amount->second,
                         range),
             &expression});
    }
  }

  void ReadEyes(const v1::Face& face) {
    const bool can_blink =
        Check("face.blinks_per_minute", figure::ParseRecipe("eyeBlink* 1"),
              face.blinks_per_minute() > 0);
    settings_.blinks_per_minute = add_.Number(
        "face.blinks_per_minute",
        face.has_blinks_per_minute() || !can_blink ? face.blinks_per_minute()
                                                   : 15,
        {0, 200});
    settings_.head_share = add_.Number(
        "face.head_share", face.has_head_share() ? face.head_share() : 0.5,
        kZeroToOne);
    if (face.look_at().empty()) return;
    Check(
        "face.look_at",
        figure::ParseRecipe(
            "eyeLookIn* 1 eyeLookOut* 1 eyeLookUp* 1 eyeLookDown* 1 headYaw 1"),
        /*wanted=*/true);
    settings_.look_at =
        node_.Refer(Reference::Use::kPosing, "face.look_at", face.look_at());
  }

  void ReadShapes(const v1::Face& face) {
    for (const auto& [name, weight] : Sorted(face.shape())) {
      const std::string path = "face.shape." + name;
      settings_.shapes.push_back(
          {add_.Number(path, weight), MorphsNamed(rig_, name)});
      if (settings_.shapes.back().morphs.empty())
        read_.Fail(path, Invalid("no morph target is named {}{}", Quoted(name),
                                 SuggestName(name, rig_.morph_names)));
      if (figure::MovementNamed(name))
        read_.Fail(path, Invalid("is an expression; set it in `model.morphs`"));
    }
    if (face.muscles().empty()) return;
    for (const v1::FaceMuscle& muscle : face.muscles())
      settings_.muscles.push_back(
          {add_.Number(Indexed("face.muscles", settings_.muscles.size()) +
                           ".contraction",
                       muscle.contraction(), kZeroToOne),
           MorphsNamed(rig_, muscle.name())});
    settings_.skin_frequency =
        add_.Number("face.skin.frequency",
                    face.skin().has_frequency() ? face.skin().frequency() : 6,
                    {0.01, 1000});
    settings_.skin_damping = add_.Number(
        "face.skin.damping_ratio",
        face.skin().has_damping_ratio() ? face.skin().damping_ratio() : 0.6,
        kZeroToOne);
  }

  void ReadSpeech(const v1::Speech& given, Amounts& emotions) {
    // The pace and the vigour of each of the emotions.
    constexpr std::array<Vec2, 6> kManners = {{{1.08F, 1.2F},
                                               {0.8F, 0.5F},
                                               {1.1F, 1.4F},
                                               {1.2F, 0.8F},
                                               {1.12F, 1.5F},
                                               {0.9F, 0.8F}}};
    Vec2 manner = {1, 1};
    if (!given.mood().empty()) {
      const auto mood = std::ranges::find(figure::Emotions(), given.mood(),
                                          &Expression::name);
      if (mood == figure::Emotions().end())
        return read_.Fail(
            "speech.mood",
            Invalid("no emotion is named {}{}", Quoted(given.mood()),
                    SuggestName(given.mood(), NamesOf(figure::Emotions()))));
      manner = kManners[mood - figure::Emotions().begin()];
      if (Check("speech.mood", mood->rising, /*wanted=*/false))
        emotions.emplace(given.mood(), 0.6);
    }
    if (!Check("speech", figure::ParseRecipe("aa 1"), /*wanted=*/false))
      return read_.Fail("speech",
                        Invalid("needs a mouth: a jaw joint, or blend shapes "
                                "such as jawOpen or viseme_aa"));
    absl::StatusOr<figure::Utterance> utterance =
        ReadUtterance(given, context_);
    if (!utterance.ok()) return read_.Fail("speech", utterance.status());
    const auto factor = [&](const char* field, bool is_given, double value,
                            double most) {
      return add_.Number(JoinPath("speech", field), is_given ? value : 1,
                         {0, most});
    };
    settings_.speech = {
        .utterance =
            std::make_shared<const figure::Utterance>(*std::move(utterance)),
        .start = context_.now() + read_.Number("speech.at", given.at()),
        // Given times are those of a recording.
        .pace =
            read_.Number("speech.speed", given.has_speed() ? given.speed() : 1,
                         {0.05, 20}) *
            (given.text().empty() ? 1 : manner.x),
        .vigor = manner.y,
        .articulation = factor("articulation", given.has_articulation(),
                               given.articulation(), 3),
        .nods = factor("nods", given.has_nods(), given.nods(), 4),
        .brows = factor("brows", given.has_brows(), given.brows(), 4),
        .gestures =
            factor("gestures", given.has_gestures(), given.gestures(), 1)};
  }

  const v1::Node& source_;
  const Rig& rig_;
  CompileContext& context_;
  Node& node_;
  ValueReader read_;
  PropertyReader add_;
  figure::FaceSettings settings_;
};

}  // namespace

absl::Status AddFaceMuscles(const v1::Face& face, CompileContext& context,
                            RigSource& rig) {
  constexpr int kMostFaceMuscles = 128;
  if (rig.vertex_count == 0)
    return InField("muscles", Invalid("need a model that has a mesh"));
  if (face.muscles_size() > kMostFaceMuscles)
    return InField("muscles", TooLarge("takes at most {}", kMostFaceMuscles));
  KINEMA_RETURN_IF_ERROR(
      InField("muscles", ReserveMorphs(rig, face.muscles_size(), context)));
  const figure::RestSkin skin(rig.posable->rig);
  std::vector<figure::NewMorph> morphs;
  ValueReader read;
  const float spread = read.Number(
      "skin.spread", face.skin().has_spread() ? face.skin().spread() : 0.006,
      {0, 100});
  for (const v1::FaceMuscle& given : face.muscles()) {
    const std::string field = Indexed("muscles", morphs.size());
    if (given.name().empty() ||
        !MorphsNamed(rig.posable->rig, given.name()).empty() ||
        std::ranges::count(morphs, given.name(), &figure::NewMorph::name) > 0)
      read.Fail(
          field + ".name",
          Invalid("must be a name that no other muscle or morph target has"));
    figure::FaceMuscle muscle = {
        static_cast<figure::FaceMuscle::Kind>(std::max<int>(given.kind(), 1) -
                                              1),
        read.Vector(field + ".origin", given.origin()),
        read.Vector(field + ".insertion", given.insertion())};
    const float length = Distance(muscle.origin, muscle.insertion);
    if (!(length > 1e-5F))
      read.Fail(field + ".insertion", Invalid("must be apart from the origin"));
    muscle.width =
        read.Number(field + ".width",
                    given.has_width() ? given.width() : length / 2, kPositive);
    KINEMA_RETURN_IF_ERROR(read.status());
    const std::vector<Vec3>& moves =
        morphs
            .emplace_back(given.name(),
                          figure::MovesOfSkin(skin.mesh(), muscle, spread))
            .moves;
    if (std::ranges::count(moves, Vec3()) == std::ssize(moves))
      return InField(
          field,
          Invalid("reaches no skin; its positions are in the model's space"));
  }
  ReplaceRig(skin.WithMorphs(morphs), rig);
  return absl::OkStatus();
}

absl::Status CompileFace(const v1::Node& source, CompileContext& context,
                         Node& node) {
  constexpr uint64_t kBytesPerFace = 24'000;
  if (!source.has_face() && !source.has_speech()) return absl::OkStatus();
  const std::string_view field = source.has_face() ? "face" : "speech";
  KINEMA_ASSIGN_OR_RETURN(auto humanoid,
                          HumanoidOf(source, field, {}, context));
  KINEMA_ASSIGN_OR_RETURN(const RigSource* rig, ReadRig(source, context));
  KINEMA_RETURN_IF_ERROR(
      InField(field, context.Reserve(1, kBytesPerFace, "face")));
  KINEMA_ASSIGN_OR_RETURN(
      figure::FaceSettings settings,
      FaceReader(source, rig->posable->rig, std::move(humanoid), context, node)
          .Read());
  AddRule(std::make_shared<figure::Face>(std::move(settings)), node);
  return absl::OkStatus();
}

}  // namespace kinema::scene
