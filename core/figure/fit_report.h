// Says how well a rig was fitted when it was loaded.

#ifndef KINEMA_CORE_FIGURE_FIT_REPORT_H_
#define KINEMA_CORE_FIGURE_FIT_REPORT_H_

#include "core/world/system.h"

namespace kinema::figure {

class FitReport final : public Component {
 public:
  explicit FitReport(float miss) : miss_(miss) {}

  bool Animates() const override { return false; }
  void Look(const NodeView& /*view*/, const LookOptions& /*options*/,
            Arena& /*arena*/, NodeFrame& frame) const override {
    frame.signals.push_back({"fit_miss", miss_});
  }

 private:
  float miss_;
};

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_FIT_REPORT_H_
