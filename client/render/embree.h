// Embree 3 or 4, which differ in how a ray is given its filter.

#ifndef KINEMA_CLIENT_RENDER_EMBREE_H_
#define KINEMA_CLIENT_RENDER_EMBREE_H_

#if KINEMA_EMBREE_VERSION >= 4
#include "embree4/rtcore.h"
#else
#include "embree3/rtcore.h"
#endif

namespace kinema::render {

#if KINEMA_EMBREE_VERSION >= 4

using RayContext = RTCRayQueryContext;
inline constexpr RTCSceneFlags kAllowsRayFilter =
    RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

inline void Intersect(RTCScene scene, RTCRayHit& query) {
  rtcIntersect1(scene, &query);
}

// `filter`, unless it is null, is called with `context` for each hit.
inline void Occlude(RTCScene scene, RTCRay& ray, RayContext& context,
                    RTCFilterFunctionN filter) {
  rtcInitRayQueryContext(&context);
  RTCOccludedArguments arguments;
  rtcInitOccludedArguments(&arguments);
  arguments.context = &context;
  arguments.filter = filter;
  arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
  rtcOccluded1(scene, &ray, &arguments);
}

#else

using RayContext = RTCIntersectContext;
inline constexpr RTCSceneFlags kAllowsRayFilter =
    RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

inline void Intersect(RTCScene scene, RTCRayHit& query) {
  RayContext context;
  rtcInitIntersectContext(&context);
  rtcIntersect1(scene, &context, &query);
}

inline void Occlude(RTCScene scene, RTCRay& ray, RayContext& context,
                    RTCFilterFunctionN filter) {
  rtcInitIntersectContext(&context);
  context.filter = filter;
  rtcOccluded1(scene, &context, &ray);
}

#endif

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_EMBREE_H_
