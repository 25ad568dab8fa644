#ifndef KINEMA_CORE_MOTION_FORMULA_H_
#define KINEMA_CORE_MOTION_FORMULA_H_

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/motion/numbers.h"

namespace kinema {

// Up to four expressions, separated by commas. Evaluating one writes to its
// workspace, so the Model keeps the text and each world parses its own.
class Formula {
 public:
  static absl::StatusOr<Formula> Parse(
      const std::string& text,
      const std::vector<std::string>& variables = {"t"});

  Formula(Formula&& other) noexcept;
  Formula& operator=(Formula&& other) noexcept;
  ~Formula();

  // How many expressions there are.
  int width() const { return width_; }

  // Takes the variables in order. The results need not be finite.
  Numbers At(std::span<const double> variables);
  Numbers At(double first, double second = 0) {
    return At(std::array{first, second});
  }

 private:
  struct Workspace;

  Formula();

  std::unique_ptr<Workspace> workspace_;
  int width_ = 0;
};

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_FORMULA_H_
