#include "core/motion/integrate.h"

#include <cmath>

namespace kinema {
namespace {

struct Panel {
  double from, to;
  // The function at its start, middle and end.
  double first, middle, last;

  double Simpson() const {
    return (to - from) * (first + 4 * middle + last) / 6;
  }
};

class Quadrature {
 public:
  Quadrature(absl::FunctionRef<double(double)> function, double tolerance)
      : function_(function), tolerance_(tolerance) {}

  double Refine(const Panel& whole) {
    const auto [from, to, first, middle, last] = whole;
    const double half = (from + to) / 2;
    const Panel early = {from, half, first, function_((from + half) / 2),
                         middle};
    const Panel late = {half, to, middle, function_((half + to) / 2), last};
    const double finer = early.Simpson() + late.Simpson();
    if (!(std::abs(finer - whole.Simpson()) > tolerance_) ||
        --halvings_left_ < 0) {
      return finer;
    }
    const double sum = Refine(early);
    return sum + Refine(late);
  }

 private:
  absl::FunctionRef<double(double)> function_;
  double tolerance_;
  int halvings_left_ = 256;
};

}  // namespace

double Integrate(absl::FunctionRef<double(double)> function, double from,
                 double to) {
  const Panel whole = {from, to, function(from), function((from + to) / 2),
                       function(to)};
  const double size =
      std::abs(whole.first) + std::abs(whole.middle) + std::abs(whole.last);
  return Quadrature(function, 1e-10 * (1 + size) * (to - from)).Refine(whole);
}

}  // namespace kinema
