#include "client/cli/stream_printer.h"

#include <algorithm>
#include <utility>

#include "client/cli/answers.h"
#include "client/cli/frame_json.h"
#include "client/cli/plain_text.h"
#include "client/cli/requests.h"

namespace kinema::cli {

bool StreamPrinter::Print(const v1::Session& session, v1::Frame frame) {
  constexpr size_t kNodesInLine = 3;
  if (std::exchange(warning_, session.warning()) != session.warning())
    ReportWarning(session);
  WarnOfDroppedEvents(frame);
  status_ = decoder_.Take(std::move(frame));
  if (!status_.ok()) return false;
  status_ = PrintResult(
      call_.json
          ? FrameJson(session, decoder_, call_.events)
          : FrameLine(decoder_, std::max(kNodesInLine, call_.nodes.size())) +
                EventLines(decoder_.frame().events()));
  return status_.ok() && ++frames_ != call_.frames;
}

}  // namespace kinema::cli
