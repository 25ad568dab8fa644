// One export: its files, and what it has had to leave out.

#ifndef KINEMA_CLIENT_EXPORT_JOB_H_
#define KINEMA_CLIENT_EXPORT_JOB_H_

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "client/footage/files.h"
#include "client/footage/pieces.h"

namespace kinema::exporting {

using footage::File;
using footage::Form;
using footage::Matrix;
using footage::Piece;
using footage::Pose;
using footage::Quat;
using footage::Snapshot;
using footage::Vec2;
using footage::Vec3;
using footage::Vec4;

struct Options {
  double fps = 30;
  size_t frames = 1;
  // Whether a table has a row for each particle and vertex too.
  bool points = false;
};

class Job {
 public:
  Job(const footage::OutputName& output, const Options& options)
      : output_(output), options_(options), staging_(output) {}

  const footage::OutputName& output() const { return output_; }
  const Options& options() const { return options_; }
  footage::Staging& staging() { return staging_; }

  // However often it is said, it is one warning that lists the nodes.
  void Warn(const std::string& loss, const std::string& node) {
    losses_[loss].insert(node);
  }
  void WarnOfCamerasAndLights(const v1::Frame& frame);
  std::vector<std::string> Warnings() const;

  // Pieces for a format, in which an endless plane is a square.
  std::vector<Piece> Flatten(footage::Flattener& flattener,
                             const Snapshot& snapshot);

  // Writes an image's file once, and gives its path from the output's folder.
  std::string TextureFile(const Snapshot& snapshot, uint64_t image);

  void Fail(const absl::Status& status) { status_.Update(status); }
  absl::Status status() const {
    return status_.ok() ? staging_.status() : status_;
  }

 private:
  footage::OutputName output_;
  Options options_;
  footage::Staging staging_;
  absl::Status status_;
  std::map<std::string, std::set<std::string>> losses_;
  std::map<uint64_t, std::string> textures_;
};

// In metres.
inline constexpr float kPlaneSize = 100;

// A format's writer. It tells its errors to its Job.
class Writer {
 public:
  virtual ~Writer() = default;
  // Frames count from 0.
  virtual void Add(size_t frame, const Snapshot& snapshot) = 0;
  virtual void Finish() {}
};

// Hands out names that differ, of letters, digits and underscores.
class Identifiers {
 public:
  std::string Take(const std::string& wish);

 private:
  std::map<std::string, int> uses_;
};

// The same with what would end a word or a path made into underscores.
std::string OneWord(std::string text);

}  // namespace kinema::exporting

#endif  // KINEMA_CLIENT_EXPORT_JOB_H_
