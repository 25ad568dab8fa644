#include "core/deform/implicit/implicit.h"

#include <algorithm>
#include <utility>

#include "core/deform/implicit/sampling.h"

namespace kinema::deform {
namespace {

using Operation = ImplicitPart::Operation;

// Quilez's quadratic one. It is less than the least by up to a quarter of
// `width`.
float SmoothMin(float a, float b, float width) {
  const float overlap = width - std::abs(a - b);
  return std::min(a, b) - (overlap > 0 ? overlap * overlap / (4 * width) : 0);
}

// Wyvill, McPheeters and Wyvill, "Data Structure for Soft Objects", 1986. The
// sum is read back through one ball's kernel, which makes it nearly a distance.
class Metaballs {
 public:
  Metaballs() = default;
  Metaballs(const ImplicitPart& part, const Inputs& inputs)
      : level_(1 / inputs[part.reach]) {
    float mean = 0;
    for (const auto& [position, radius, strength] : part.balls) {
      if (inputs[radius] <= 0) continue;
      const Ball& ball = balls_.emplace_back(
          inputs[position], inputs[radius] / level_, inputs[strength]);
      mean += ball.reach;
      if (ball.strength > 0)
        bounds_.Grow(Bounds{ball.center, ball.center}.Padded(ball.reach));
    }
    scale_ = balls_.empty() ? 1 : mean / static_cast<float>(balls_.size());
  }

  const Bounds& bounds() const { return bounds_; }

  float At(Vec3 point) const {
    float sum = 0;
    for (const Ball& ball : balls_) {
      const float left =
          1 - SquaredLength(point - ball.center) / (ball.reach * ball.reach);
      if (left > 0) sum += ball.strength * left * left * left;
    }
    if (sum > 0)
      return scale_ * (std::sqrt(std::max(1 - std::cbrt(sum), 0.0F)) - level_);
    float gap = kLargestNumber;
    for (const Ball& ball : balls_)
      gap = std::min(gap, Distance(point, ball.center) - ball.reach);
    return scale_ * (1 - level_) + std::max(gap, 0.0F);
  }

 private:
  struct Ball {
    Vec3 center;
    float reach = 0, strength = 0;
  };

  std::vector<Ball> balls_;
  Bounds bounds_;
  float level_ = 0, scale_ = 1;
};

// NOLINTBEGIN(misc-no-recursion): groups nest no deeper than a scene's text
// may.

// Parts with their present numbers.
class PosedParts final : public DistanceField {
 public:
  PosedParts(std::span<const ImplicitPart> parts, const Inputs& inputs) {
    for (const ImplicitPart& part : parts) Add(part, inputs);
  }

  Bounds bounds() const override { return bounds_; }

  float At(Vec3 point) const override {
    float all = kLargestNumber;
    for (const Term& term : terms_) {
      float own = OwnDistance(term, term.inverse.Point(point)) * term.scale -
                  term.rounding;
      if (term.shell > 0) own = std::abs(own) - term.shell / 2;
      switch (term.operation) {
        case Operation::kUnion:
          all = SmoothMin(all, own, term.smoothness);
          break;
        case Operation::kSubtract:
          all = -SmoothMin(-all, own, term.smoothness);
          break;
        case Operation::kIntersect:
          all = -SmoothMin(-all, -own, term.smoothness);
          break;
        case Operation::kBlend:
          all = all * (1 - term.amount) + own * term.amount;
      }
    }
    return all;
  }

 private:
  struct Term {
    ImplicitPart::Kind kind = {};
    Operation operation = {};
    Affine inverse;
    float scale = 1, smoothness = 0, amount = 0, rounding = 0, shell = 0;
    // A torus keeps its two radii in `length` and `radius`.
    Shape shape;
    Metaballs balls;
    std::shared_ptr<const DistanceField> inner;
  };

  static float OwnDistance(const Term& term, Vec3 point) {
    if (term.inner) return term.inner->At(point);
    if (term.kind == ImplicitPart::Kind::kMetaballs)
      return term.balls.At(point);
    if (term.kind == ImplicitPart::Kind::kPrimitive)
      return ProximityToPrimitive(term.shape, point).distance;
    return Length({Length({point.x, 0, point.z}) - term.shape.length, point.y,
                   0}) -
           term.shape.radius;
  }

  void Add(const ImplicitPart& part, const Inputs& inputs) {
    const Affine placement = part.placement.At(inputs);
    const std::optional<Affine> inverse = Inverse(placement);
    if (!inverse) return;
    Term& term = terms_.emplace_back(
        part.kind, part.operation, *inverse,
        std::min(
            {Length(placement.x), Length(placement.y), Length(placement.z)}),
        inputs[part.smoothness], part.amount ? inputs[part.amount] : 0,
        inputs[part.rounding], inputs[part.shell]);
    Bounds own;
    if (part.kind == ImplicitPart::Kind::kPrimitive) {
      term.shape = part.primitive.At(inputs.values);
      // A plane only cuts.
      if (term.shape.kind == ShapeKind::kPlane) return;
      own = BoundsOf(term.shape);
    } else if (part.kind == ImplicitPart::Kind::kTorus) {
      term.shape = {.radius = inputs[part.tube_radius],
                    .length = inputs[part.ring_radius]};
      own = Bounds{{-term.shape.length, 0, -term.shape.length},
                   {term.shape.length, 0, term.shape.length}}
                .Padded(term.shape.radius);
    } else if (part.kind == ImplicitPart::Kind::kMetaballs) {
      term.balls = Metaballs(part, inputs);
      own = term.balls.bounds();
    } else {
      term.inner = part.mesh
                       ? part.mesh
                       : std::make_shared<const PosedParts>(part.parts, inputs);
      own = term.inner->bounds();
    }
    if (own.empty() || part.operation == Operation::kSubtract ||
        part.operation == Operation::kIntersect)
      return;
    bounds_.Grow(
        Transformed(placement, own).Padded(term.rounding + term.shell / 2));
    bounds_ = bounds_.Padded(term.smoothness / 4);
  }

  std::vector<Term> terms_;
  Bounds bounds_;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

std::shared_ptr<const DistanceField> Implicit::FieldOf(
    const Inputs& inputs) const {
  return std::make_shared<const PosedParts>(parts, inputs);
}

Form Implicit::Make(const Inputs& inputs) const {
  return SurfaceOf(PosedParts(parts, inputs), spacing);
}

std::optional<VolumeDrawable> Implicit::AsVolume(const Inputs& inputs,
                                                 Arena& arena) const {
  if (!is_volume) return std::nullopt;
  return VolumeOf(PosedParts(parts, inputs), spacing, arena);
}

}  // namespace kinema::deform
