#include "core/soft/cloth/cloth_kernels.h"

// Highway includes this file again for each target.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/soft/cloth/cloth_kernels.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "core/soft/lanes-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kinema::soft::HWY_NAMESPACE {
namespace {

// One thread of a vector of faces, as a sum of the edges from the first corner
// to the second and from there to the third.
struct Thread {
  HWY_INLINE Thread(Slice at, const std::array<Row, 2>& rows)
      : first(at(rows[0])), second(at(rows[1])) {}

  HWY_INLINE V3 From(const V3& to_b, const V3& to_c) const {
    return AddScaled(to_b * first, to_c, second);
  }

  V first, second;
};

// How far each corner moves for a unit push along a thread. The first moves
// the other way.
struct Yield {
  HWY_INLINE Yield(const Thread& thread, V wa, V wb, V wc)
      : a(wa * thread.first),
        b(wb * (thread.first - thread.second)),
        c(wc * thread.second) {}

  // What that does to another thread.
  HWY_INLINE V On(const Thread& other) const {
    return hn::MulAdd(a + b, other.first, (c - b) * other.second);
  }

  V a, b, c;
};

// One over the root of one more than `excess`, less one.
HWY_INLINE V ShorteningBySeries(V excess) {
  return excess *
         hn::MulAdd(excess * excess,
                    hn::MulAdd(excess, All(35.0F / 128), All(-5.0F / 16)),
                    hn::MulAdd(excess, All(3.0F / 8), All(-0.5F)));
}

HWY_INLINE V SquareLessOne(const V3& v) {
  return hn::MulAdd(v.z, v.z,
                    hn::MulAdd(v.y, v.y, hn::MulSub(v.x, v.x, All(1))));
}

// Each face waits for the one before it. `meanwhile` is work for the processor
// to do during that wait.
template <typename Meanwhile>
HWY_INLINE void RelaxFace(Slice at, const ThreadRows& threads,
                          const FaceStepRows& step, const V3& first_edge, V4& a,
                          V4& b, V4& c, const Meanwhile& meanwhile) {
  // Few threads are strained by more than the series holds for, and roots are
  // slow.
  constexpr float kMostForSeries = 0.125F;
  const Thread warp(at, threads.warp), weft(at, threads.weft);
  const V3 to_b = first_edge + (b.xyz - a.xyz),
           to_c = at(step.edge) + (c.xyz - b.xyz);
  const V3 u = warp.From(to_b, to_c), v = weft.From(to_b, to_c);
  const V excess_u = SquareLessOne(u), excess_v = SquareLessOne(v);
  meanwhile();
  const V uu = excess_u + All(1), vv = excess_v + All(1);
  const V warp_gain = at(step.warp_gain), weft_gain = at(step.weft_gain);
  V short_u = ShorteningBySeries(excess_u),
    short_v = ShorteningBySeries(excess_v);
  const M far = hn::And(
      warp_gain + at(step.shear_gain) > Zero(),
      hn::Max(hn::Abs(excess_u), hn::Abs(excess_v)) > All(kMostForSeries));
  if (HWY_UNLIKELY(Any(far))) {
    short_u = hn::IfThenElse(far, All(1) / Norm(u) - All(1), short_u);
    short_v = hn::IfThenElse(far, All(1) / Norm(v) - All(1), short_v);
  }
  const Yield by_u(warp, a.w, b.w, c.w), by_v(weft, a.w, b.w, c.w);

  // Each thread is pushed along itself for its length, and along the other for
  // the shear that the first pushes leave.
  const V along_u = warp_gain * short_u, along_v = weft_gain * short_v;
  const V coupling = by_u.On(weft);
  // The shear's gradient grows with the threads.
  const V ease = All(1) + hn::Min(hn::Min(short_u, short_v), Zero());
  const V across = (at(step.shear_gain) * ease * ease) *
                   hn::MulAdd(coupling * uu, along_u,
                              hn::MulAdd(coupling * vv, along_v, Dot(u, v)));
  const V3 push_u = LessScaled(u * along_u, v, across);
  const V3 push_v = LessScaled(v * along_v, u, across);
  b.xyz = AddScaled(AddScaled(b.xyz, push_u, by_u.b), push_v, by_v.b);
  c.xyz = AddScaled(AddScaled(c.xyz, push_u, by_u.c), push_v, by_v.c);
  a.xyz = LessScaled(LessScaled(a.xyz, push_u, by_u.a), push_v, by_v.a);
}

// The angle of (x, y), to 1e-5 of itself.
HWY_INLINE V Angle(V y, V x) {
  const V across = hn::Abs(y), along = hn::Abs(x);
  const V ratio =
      hn::Min(across, along) / (hn::Max(across, along) + All(1e-36F));
  const V squared = ratio * ratio, fourth = squared * squared;
  const auto pair = [&](float low, float high) KINEMA_LANE_LAMBDA {
    return hn::MulAdd(squared, All(high), All(low));
  };
  const V series =
      hn::MulAdd(hn::MulAdd(pair(0.05265332F, -0.01172120F), fourth,
                            pair(0.19354346F, -0.11643287F)),
                 fourth, pair(0.99997726F, -0.33262347F));
  V angle = series * ratio;
  angle = hn::IfThenElse(across > along, All(kPi / 2) - angle, angle);
  angle = hn::IfThenElse(x < Zero(), All(kPi) - angle, angle);
  return hn::CopySign(angle, y);
}

// A point of a trefoil, with its origin taken from that of the first.
struct Corner {
  HWY_INLINE V3 To(const Corner& other) const {
    return (other.origin - origin) + (other.shift.xyz - shift.xyz);
  }

  V3 origin;
  V4 shift;
};

// `a` and `b` are on the edge.
HWY_INLINE void RelaxHinge(V rest_angle, V spring, float share, Corner& a,
                           Corner& b, Corner& c, Corner& d) {
  const V3 edge = a.To(b), left = a.To(c), right = a.To(d);
  const V squared = Dot(edge, edge) + All(1e-20F), length = hn::Sqrt(squared);
  const V3 left_normal = Cross(edge, left), right_normal = Cross(right, edge);
  const V turned =
      Angle(Dot(left_normal, right) * length, Dot(left_normal, right_normal)) -
      rest_angle;
  const V error =
      hn::IfThenElse(hn::Abs(turned) > All(kPi),
                     turned - hn::CopySign(All(2 * kPi), turned), turned);
  // A face that is crushed flat has no normal to speak of.
  const V least = hn::MulAdd(squared * All(1e-4F), squared, All(1e-36F));
  const V3 at_c =
      left_normal * (length / hn::Max(Dot(left_normal, left_normal), least));
  const V3 at_d =
      right_normal * (length / hn::Max(Dot(right_normal, right_normal), least));
  // These two are the negatives of the gradient.
  const V over = All(1) / squared;
  const V3 at_b =
      AddScaled(at_c * (Dot(edge, left) * over), at_d, Dot(edge, right) * over);
  const V3 at_a = at_c + at_d - at_b;
  const V give = hn::MulAdd(
      a.shift.w, Dot(at_a, at_a),
      hn::MulAdd(
          b.shift.w, Dot(at_b, at_b),
          hn::MulAdd(c.shift.w, Dot(at_c, at_c), d.shift.w * Dot(at_d, at_d))));
  // With a small share, the pass adds as little compliance of its own.
  const V load = spring * give;
  const V push =
      error * (All(share) * spring /
               hn::Max(hn::MulAdd(load, All(share / 2), All(1)), load));
  a.shift.xyz = AddScaled(a.shift.xyz, at_a, push * a.shift.w);
  b.shift.xyz = AddScaled(b.shift.xyz, at_b, push * b.shift.w);
  c.shift.xyz = LessScaled(c.shift.xyz, at_c, push * c.shift.w);
  d.shift.xyz = LessScaled(d.shift.xyz, at_d, push * d.shift.w);
}

}  // namespace

void PrepareFaceLanes(const FaceBlocks& faces, Run blocks, float stretch,
                      float shear, const Points& points) {
  const PointRow *origins = points.origins.data(),
                 *shifts = points.shifts.data();
  for (size_t block = blocks.begin; block < blocks.end; ++block) {
    for (Slice at; at.first < faces.counts[block]; at.first += kLanes) {
      const PointLanes* corner = faces.CornersOf(block);
      V3 last = at.Gather(origins, corner[1]).xyz;
      at.Put(faces.first_edges[block],
             last - at.Gather(origins, corner[0]).xyz);
      V wa = at.Gather(shifts, corner[0]).w,
        wb = at.Gather(shifts, corner[1]).w;
      for (size_t i = faces.starts[block]; i < faces.starts[block + 1];
           ++i, ++corner) {
        FaceStepRows& step = faces.step[i];
        const V3 next = at.Gather(origins, corner[2]).xyz;
        at.Put(step.edge, next - last);
        const V wc = at.Gather(shifts, corner[2]).w;
        const Thread warp(at, faces.threads[i].warp),
            weft(at, faces.threads[i].weft);
        const V warp_give = Yield(warp, wa, wb, wc).On(warp);
        const V weft_give = Yield(weft, wa, wb, wc).On(weft);
        const V area = at(faces.areas[i]);
        at.Put(step.warp_gain, Gain(All(stretch) * area, warp_give));
        at.Put(step.weft_gain, Gain(All(stretch) * area, weft_give));
        at.Put(step.shear_gain, Gain(All(shear) * area, warp_give + weft_give));
        last = next;
        wa = wb;
        wb = wc;
      }
    }
  }
}

void RelaxFaceLanes(const FaceBlocks& faces, Run blocks, PointRow* shifts) {
  const ThreadRows* threads = faces.threads;
  const FaceStepRows* step = faces.step;
  for (size_t block = blocks.begin; block < blocks.end; ++block) {
    const size_t begin = faces.starts[block], end = faces.starts[block + 1];
    for (Slice at; at.first < faces.counts[block]; at.first += kLanes) {
      const PointLanes* corner = faces.CornersOf(block);
      const Row3* edge = &faces.first_edges[block];
      size_t i = begin;
      // Says whether the strips go on. Its callers turn the three corners'
      // roles, which copying them would do far more slowly.
      const auto relax = [&](V4& spare, V4& a, V4& b,
                             V4& c) KINEMA_LANE_LAMBDA {
        RelaxFace(at, threads[i], step[i], at(*edge), a, b, c,
                  [&]() KINEMA_LANE_LAMBDA {
                    if (i > begin) at.Scatter(spare, shifts, corner[-1]);
                    spare = at.Gather(shifts, corner[i + 1 < end ? 3 : 2]);
                  });
        edge = &step[i].edge;
        ++corner;
        if (++i < end) return true;
        at.Scatter(a, shifts, corner[-1]);
        at.Scatter(b, shifts, corner[0]);
        at.Scatter(c, shifts, corner[1]);
        return false;
      };
      V4 p = at.Gather(shifts, corner[0]), q = at.Gather(shifts, corner[1]),
         r = at.Gather(shifts, corner[2]), s = r;
      while (relax(s, p, q, r) && relax(p, q, r, s) && relax(q, r, s, p) &&
             relax(r, s, p, q)) {
      }
    }
  }
}

void AddAreaLanes(const FaceBlocks& faces, Run blocks, const PointRow* shifts,
                  PointRow* areas) {
  for (size_t block = blocks.begin; block < blocks.end; ++block) {
    for (Slice at; at.first < faces.counts[block]; at.first += kLanes) {
      const PointLanes* corner = faces.CornersOf(block);
      const auto add = [&](const PointLanes& points,
                           const V3& area) KINEMA_LANE_LAMBDA {
        at.Scatter({at.Gather(areas, points).xyz + area, Zero()}, areas,
                   points);
      };
      V3 last = at.Gather(shifts, corner[1]).xyz;
      V3 to_b = at(faces.first_edges[block]) +
                (last - at.Gather(shifts, corner[0]).xyz);
      V3 at_a = Zero3(), at_b = Zero3();
      for (size_t i = faces.starts[block]; i < faces.starts[block + 1];
           ++i, ++corner) {
        const V3 next = at.Gather(shifts, corner[2]).xyz;
        const V3 to_c = at(faces.step[i].edge) + (next - last);
        const V3 third =
            Cross(Thread(at, faces.threads[i].warp).From(to_b, to_c),
                  Thread(at, faces.threads[i].weft).From(to_b, to_c)) *
            (at(faces.areas[i]) * All(1.0F / 3));
        add(corner[0], at_a + third);
        at_a = at_b + third;
        at_b = third;
        last = next;
        to_b = to_c;
      }
      add(corner[0], at_a);
      add(corner[1], at_b);
    }
  }
}

void RelaxHingeLanes(const HingeBlocks& hinges, Run blocks, float bend,
                     float share, Points& points) {
  const PointRow* origins = points.origins.data();
  PointRow* shifts = points.shifts.data();
  for (size_t block = blocks.begin; block < blocks.end; ++block) {
    const CornerRows<6>& corners = hinges.corners[block];
    for (Slice at; at.first < hinges.counts[block]; at.first += kLanes) {
      const V3 first = at.Gather(origins, corners[0]).xyz;
      const auto fetch = [&](size_t i) KINEMA_LANE_LAMBDA {
        return Corner{at.Gather(origins, corners[i]).xyz - first,
                      at.Gather(shifts, corners[i])};
      };
      Corner a = {Zero3(), at.Gather(shifts, corners[0])}, b = fetch(1),
             c = fetch(2);
#pragma GCC unroll 3
      for (size_t i = 0; i < 3; ++i) {
        const HingeRows& rest = hinges.hinges[block][i];
        Corner wing = fetch(3 + i);
        RelaxHinge(at(rest.rest_angle), All(bend) * at(rest.weight), share, a,
                   b, c, wing);
        // One that only stands in is overwritten below.
        at.Scatter(wing.shift, shifts, corners[3 + i]);
        const Corner turned = a;
        a = b;
        b = c;
        c = turned;
      }
      at.Scatter(a.shift, shifts, corners[0]);
      at.Scatter(b.shift, shifts, corners[1]);
      at.Scatter(c.shift, shifts, corners[2]);
    }
  }
}

}  // namespace kinema::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema::soft {

HWY_EXPORT(PrepareFaceLanes);
HWY_EXPORT(RelaxFaceLanes);
HWY_EXPORT(AddAreaLanes);
HWY_EXPORT(RelaxHingeLanes);

void PrepareFaces(const FaceBlocks& faces, Run blocks, float stretch,
                  float shear, const Points& points) {
  HWY_DYNAMIC_DISPATCH(PrepareFaceLanes)(faces, blocks, stretch, shear, points);
}

void RelaxFaces(const FaceBlocks& faces, Run blocks, PointRow* shifts) {
  HWY_DYNAMIC_DISPATCH(RelaxFaceLanes)(faces, blocks, shifts);
}

void AddAreas(const FaceBlocks& faces, Run blocks, const PointRow* shifts,
              PointRow* areas) {
  HWY_DYNAMIC_DISPATCH(AddAreaLanes)(faces, blocks, shifts, areas);
}

void RelaxHinges(const HingeBlocks& hinges, Run blocks, float bend, float share,
                 Points& points) {
  HWY_DYNAMIC_DISPATCH(RelaxHingeLanes)(hinges, blocks, bend, share, points);
}

}  // namespace kinema::soft
#endif
