#include "core/motion/rotation_matrix.h"

#include "Eigen/Geometry"
#include "Eigen/SVD"

namespace kinema {
namespace {

Eigen::Matrix3d ToEigen(const MatrixRows& rows) {
  Eigen::Matrix3d matrix;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) matrix(i, j) = rows[i][j];
  }
  return matrix;
}

}  // namespace

MatrixRows ToMatrix(const Numbers& quaternion) {
  const auto [x, y, z, w] = quaternion;
  return {{{w * w + x * x - y * y - z * z, 2 * (x * y - w * z),
            2 * (x * z + w * y)},
           {2 * (x * y + w * z), w * w - x * x + y * y - z * z,
            2 * (y * z - w * x)},
           {2 * (x * z - w * y), 2 * (y * z + w * x),
            w * w - x * x - y * y + z * z}}};
}

double Determinant(const MatrixRows& rows) {
  return ToEigen(rows).determinant();
}

// The polar decomposition's orthogonal factor, with the weakest axis reversed
// if that would be a mirror.
Numbers NearestRotation(const MatrixRows& rows) {
  const Eigen::JacobiSVD<Eigen::Matrix3d, Eigen::NoQRPreconditioner> svd(
      ToEigen(rows), Eigen::ComputeFullU | Eigen::ComputeFullV);
  Eigen::Matrix3d left = svd.matrixU();
  if (left.determinant() * svd.matrixV().determinant() < 0) left.col(2) *= -1;
  const Eigen::Quaterniond q(Eigen::Matrix3d(left * svd.matrixV().transpose()));
  return {q.x(), q.y(), q.z(), q.w()};
}

}  // namespace kinema
