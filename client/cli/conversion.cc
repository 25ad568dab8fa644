#include "client/cli/conversion.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <stop_token>
#include <string>
#include <system_error>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "client/cli/interruption.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

constexpr const char* kImporter = "kinema-import";
// As a shell has it.
constexpr int kCouldNotStart = 127;

// Has no name on disk, so nothing is left however this program ends.
class MemoryFile {
 public:
  MemoryFile() : descriptor_(memfd_create(kImporter, MFD_CLOEXEC)) {}
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  std::string path() const {
    return fmt::format("/proc/self/fd/{}", descriptor_);
  }
  std::string Read() const {
    std::string bytes;
    std::array<char, 1 << 16> block{};
    for (ssize_t count = 0;
         (count = pread(descriptor_, block.data(), block.size(),
                        static_cast<off_t>(bytes.size()))) > 0;) {
      bytes.append(block.data(), count);
    }
    return bytes;
  }

 private:
  int descriptor_;
};

struct ImporterFiles {
  MemoryFile model, textures, errors;
};

// Beside this program, or else for PATH to find.
std::string ImporterProgram() {
  std::error_code error;
  const std::filesystem::path beside =
      std::filesystem::read_symlink("/proc/self/exe", error).parent_path() /
      kImporter;
  return access(beside.c_str(), X_OK) == 0 ? beside.string() : kImporter;
}

// Gives the status that waitpid does.
absl::StatusOr<int> RunImporter(const std::filesystem::path& path,
                                const ImporterFiles& files) {
  const std::string program = ImporterProgram();
  const std::string model = files.model.path();
  const std::string textures = files.textures.path();
  const std::stop_token stop = Interruption();
  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    fcntl(files.model.descriptor(), F_SETFD, 0);
    fcntl(files.textures.descriptor(), F_SETFD, 0);
    dup2(files.errors.descriptor(), STDOUT_FILENO);
    dup2(files.errors.descriptor(), STDERR_FILENO);
    execlp(program.c_str(), kImporter, "--quiet", "-o", model.c_str(),
           "--list-textures", textures.c_str(), "--", path.c_str(), nullptr);
    _exit(kCouldNotStart);
  }
  int status = 0;
  pid_t ended = child < 0 ? child : 0;
  while (ended == 0) {
    if (!SleepUnless(stop, std::chrono::milliseconds(5))) {
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      return absl::CancelledError("interrupted");
    }
    ended = waitpid(child, &status, WNOHANG);
  }
  if (ended > 0) return status;
  return absl::InternalError(fmt::format(
      "cannot run {}: {}", kImporter, std::generic_category().message(errno)));
}

absl::StatusOr<std::string> ConvertModel(const std::filesystem::path& path,
                                         const sdk::FileNotice& on_read) {
  const ImporterFiles files;
  const absl::StatusOr<int> status = RunImporter(path, files);
  if (!status.ok()) return status.status();
  if (WIFSIGNALED(*status)) {
    return absl::InvalidArgumentError(
        fmt::format("{}: it is damaged or too large: {} ended on signal {}",
                    path.string(), kImporter, WTERMSIG(*status)));
  }
  std::string errors = files.errors.Read();
  absl::StripAsciiWhitespace(&errors);
  if (WEXITSTATUS(*status) == kCouldNotStart && errors.empty()) {
    return absl::NotFoundError(fmt::format(
        "{}: it needs {}, which is neither beside kinema nor on PATH",
        path.string(), kImporter));
  }
  if (WEXITSTATUS(*status) != 0) return absl::InvalidArgumentError(errors);
  const std::vector<std::string> textures =
      absl::StrSplit(files.textures.Read(), '\0', absl::SkipEmpty());
  for (const std::string& texture : textures) {
    if (on_read) on_read(texture);
  }
  return files.model.Read();
}

}  // namespace

sdk::SceneFiles ConvertingFiles(const sdk::FileNotice& on_read) {
  return sdk::SceneFiles({.convert =
                              [on_read](const std::filesystem::path& path) {
                                return ConvertModel(path, on_read);
                              },
                          .on_read = on_read});
}

}  // namespace kinema::cli
