#include "client/render/prototype.h"

#include <algorithm>
#include <span>

namespace kinema::render {
namespace {

using footage::Form;

template <typename T>
std::span<T> NewBuffer(RTCGeometry geometry, RTCBufferType type, unsigned slot,
                       RTCFormat format, size_t count) {
  auto* first = static_cast<T*>(
      rtcSetNewGeometryBuffer(geometry, type, slot, format, sizeof(T), count));
  return {first, first == nullptr ? 0 : count};
}

void SetVertices(const footage::Piece& piece, std::span<const Vec3> positions,
                 unsigned slot, const Acuity& acuity, RTCGeometry geometry) {
  if (piece.form == Form::kSurface) {
    const auto out = NewBuffer<Vec3>(geometry, RTC_BUFFER_TYPE_VERTEX, slot,
                                     RTC_FORMAT_FLOAT3, positions.size());
    std::copy_n(positions.begin(), out.size(), out.begin());
    return;
  }
  const auto out = NewBuffer<Vec4>(geometry, RTC_BUFFER_TYPE_VERTEX, slot,
                                   RTC_FORMAT_FLOAT4, positions.size());
  for (size_t i = 0; i < out.size(); ++i) {
    const float radius = piece.RadiusOf(i);
    const bool thickens = piece.form == Form::kPoints && radius > 0;
    out[i] = {positions[i],
              thickens ? std::max(radius, acuity.LeastRadiusAt(positions[i]))
                       : radius};
  }
}

// The renderer sends one ray at a time.
float TraceDistances(const void* solid, const RTCRay& ray) {
  return static_cast<const DistanceSolid*>(solid)->Trace(
      {{ray.org_x, ray.org_y, ray.org_z},
       {ray.dir_x, ray.dir_y, ray.dir_z},
       ray.time,
       ray.tnear,
       ray.tfar});
}

void IntersectDistances(const RTCIntersectFunctionNArguments* call) {
  auto& [ray, hit] = *reinterpret_cast<RTCRayHit*>(call->rayhit);
  const float along = TraceDistances(call->geometryUserPtr, ray);
  if (along == kFar) return;
  ray.tfar = along;
  const Vec3 normal =
      static_cast<const DistanceSolid*>(call->geometryUserPtr)
          ->NormalAt(Vec3(ray.org_x, ray.org_y, ray.org_z) +
                     along * Vec3(ray.dir_x, ray.dir_y, ray.dir_z));
  hit = {normal.x, normal.y, normal.z,     0,
         0,        0,        call->geomID, {call->context->instID[0]}};
}

void OccludeByDistances(const RTCOccludedFunctionNArguments* call) {
  auto& ray = *reinterpret_cast<RTCRay*>(call->ray);
  if (TraceDistances(call->geometryUserPtr, ray) < kFar) ray.tfar = -kFar;
}

}  // namespace

RTCGeometry Prototype::MakeDistances(RTCDevice device,
                                     const v1::VolumeDrawable& volume) {
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
  rtcSetGeometryUserPrimitiveCount(geometry, 1);
  rtcSetGeometryUserData(geometry, &solid_.emplace(volume));
  rtcSetGeometryBoundsFunction(
      geometry,
      [](const RTCBoundsFunctionArguments* call) {
        const Vec3 half =
            static_cast<const DistanceSolid*>(call->geometryUserPtr)->size() /
            2.0F;
        *call->bounds_o = {-half.x, -half.y, -half.z, 0,
                           half.x,  half.y,  half.z,  0};
      },
      nullptr);
  rtcSetGeometryIntersectFunction(geometry, IntersectDistances);
  rtcSetGeometryOccludedFunction(geometry, OccludeByDistances);
  return geometry;
}

Prototype::Prototype(RTCDevice device, const footage::Piece& piece,
                     const footage::Vertices* earlier, const Acuity& acuity)
    : scene_(rtcNewScene(device)) {
  RTCGeometry geometry = nullptr;
  if (piece.form == Form::kVolume) {
    geometry = MakeDistances(device, piece.drawable().volume());
  } else if (piece.form == Form::kPoints) {
    geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_SPHERE_POINT);
  } else if (piece.form == Form::kCurves) {
    geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE);
    uint32_t first = 0;
    for (const uint32_t size : piece.mesh->curve_sizes) {
      for (uint32_t i = 1; i < size; ++i) segments_.push_back(first + i - 1);
      first += size;
    }
    const auto out = NewBuffer<uint32_t>(geometry, RTC_BUFFER_TYPE_INDEX, 0,
                                         RTC_FORMAT_UINT, segments_.size());
    std::copy_n(segments_.begin(), out.size(), out.begin());
  } else {
    geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    const std::vector<uint32_t>& indices = piece.mesh->indices;
    const auto out =
        NewBuffer<glm::uvec3>(geometry, RTC_BUFFER_TYPE_INDEX, 0,
                              RTC_FORMAT_UINT3, indices.size() / 3);
    for (size_t i = 0; i < out.size(); ++i)
      out[i] = {indices[3 * i], indices[3 * i + 1], indices[3 * i + 2]};
  }
  if (piece.form != Form::kVolume) {
    rtcSetGeometryTimeStepCount(geometry, earlier != nullptr ? 2 : 1);
    if (earlier != nullptr)
      SetVertices(piece, earlier->positions, 0, acuity, geometry);
    SetVertices(piece, piece.vertices().positions, earlier != nullptr ? 1 : 0,
                acuity, geometry);
  }
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene_, geometry);
  rtcReleaseGeometry(geometry);
  rtcSetSceneFlags(scene_, kAllowsRayFilter | RTC_SCENE_FLAG_ROBUST);
  rtcCommitScene(scene_);
}

}  // namespace kinema::render
