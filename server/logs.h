#ifndef KINEMA_SERVER_LOGS_H_
#define KINEMA_SERVER_LOGS_H_

#include <string>

namespace kinema {

// Sends logs to standard error, a line each whatever they hold. The format is
// `text` or `json`.
void StartLogging(const std::string& level, const std::string& format);

}  // namespace kinema

#endif  // KINEMA_SERVER_LOGS_H_
