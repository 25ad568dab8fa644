#include "client/render/picture_sink.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>
#include <vector>

#include "client/footage/snapshot.h"
#include "stb_image_write.h"

namespace kinema::render {
namespace {

using footage::OutputName;
using footage::Staging;

class Stills final : public PictureSink {
 public:
  explicit Stills(const OutputName& output)
      : output_(output), staging_(output) {}

  absl::Status Add(const Picture& picture) override {
    constexpr int kJpegQuality = 90;
    const std::string name = output_.Name(count_++);
    if (output_.suffix() == ".png") {
      staging_.Write(name, footage::EncodePng(picture.width, picture.height, 3,
                                              picture.pixels.data()));
    } else {
      footage::File file(staging_, name);
      stbi_write_jpg_to_func(
          [](void* out, void* bytes, int size) {
            static_cast<footage::File*>(out)->Write(
                {static_cast<const char*>(bytes), static_cast<size_t>(size)});
          },
          &file, picture.width, picture.height, 3, picture.pixels.data(),
          kJpegQuality);
    }
    return staging_.Commit();
  }

  absl::Status Finish() override { return staging_.status(); }

 private:
  OutputName output_;
  Staging staging_;
  size_t count_ = 0;
};

class Encoder final : public PictureSink {
 public:
  explicit Encoder(const OutputName& output)
      : output_(output), staging_(output) {}
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() override {
    if (process_ > 0) kill(process_, SIGKILL);
    Await();
  }

  absl::Status Start(const Settings& settings, double fps) {
    if (!staging_.status().ok()) return staging_.status();
    std::vector<std::string> words = {
        "ffmpeg",
        "-v",
        "error",
        "-f",
        "rawvideo",
        "-pix_fmt",
        "rgb24",
        "-s",
        fmt::format("{}x{}", settings.width, settings.height),
        "-r",
        fmt::format("{}", fps),
        "-i",
        "-"};
    if (output_.suffix() == ".gif") {
      // Players slow down a GIF that asks for more.
      constexpr double kMostFps = 50;
      if (fps > kMostFps)
        return absl::InvalidArgumentError(
            fmt::format("a GIF plays at most {} frames a second; give a lower "
                        "--fps, or make an .mp4",
                        kMostFps));
      words.insert(words.end(),
                   {"-vf",
                    "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither="
                    "bayer:bayer_scale=4:diff_mode=rectangle"});
    } else {
      // Players want even sides and this format of pixel.
      words.insert(
          words.end(),
          {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709",
           "-pix_fmt", "yuv420p", "-colorspace", "bt709", "-crf", "17",
           "-movflags", "+faststart"});
    }
    words.push_back("file:" + staging_.PathOf(output_.Name()).string());
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    std::array<int, 2> ends = {-1, -1};
    int error = pipe2(ends.data(), O_CLOEXEC) == 0 ? 0 : errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    if (error == 0)
      error = posix_spawnp(&process_, "ffmpeg", &actions, nullptr,
                           arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    input_ = ends[1];
    if (error == 0) return absl::OkStatus();
    process_ = 0;
    return absl::FailedPreconditionError(
        fmt::format("{} needs ffmpeg, which cannot be run: {}. Install it, or "
                    "draw numbered pictures such as frame-%04d.png",
                    output_.suffix(), std::generic_category().message(error)));
  }

  absl::Status Add(const Picture& picture) override {
    for (std::string_view bytes = footage::BytesOf(picture.pixels);
         !bytes.empty();) {
      const ssize_t written = write(input_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) return Failure();
      bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return absl::OkStatus();
  }

  absl::Status Finish() override {
    return Await() ? staging_.Commit() : Failure();
  }

 private:
  absl::Status Failure() const {
    return absl::InternalError(
        fmt::format("ffmpeg could not write {}", output_.Name()));
  }

  // Returns whether it ended well.
  bool Await() {
    if (input_ >= 0) close(std::exchange(input_, -1));
    int status = -1;
    while (process_ > 0 && waitpid(process_, &status, 0) < 0 &&
           errno == EINTR) {
    }
    process_ = 0;
    return status == 0;
  }

  OutputName output_;
  Staging staging_;
  pid_t process_ = 0;
  int input_ = -1;
};

}  // namespace

bool IsFilm(const OutputName& output) {
  return output.suffix() == ".mp4" || output.suffix() == ".gif";
}

absl::Status CheckPictureName(const OutputName& output) {
  const std::string& suffix = output.suffix();
  if (IsFilm(output) && output.is_numbered())
    return absl::InvalidArgumentError(fmt::format(
        "a {} holds all frames, so its name takes no number", suffix));
  if (IsFilm(output) || suffix == ".png" || suffix == ".jpg" ||
      suffix == ".jpeg")
    return absl::OkStatus();
  return absl::InvalidArgumentError(fmt::format(
      "render writes .png, .jpg, .mp4 and .gif, not \"{}\"", output.Name()));
}

absl::StatusOr<std::unique_ptr<PictureSink>> PictureSink::Open(
    const OutputName& output, const Settings& settings, double fps) {
  if (IsFilm(output)) {
    auto encoder = std::make_unique<Encoder>(output);
    if (absl::Status started = encoder->Start(settings, fps); !started.ok())
      return started;
    return encoder;
  }
  auto stills = std::make_unique<Stills>(output);
  if (absl::Status ready = stills->Finish(); !ready.ok()) return ready;
  return stills;
}

}  // namespace kinema::render
