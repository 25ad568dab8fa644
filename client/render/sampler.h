// Pairs of numbers that cover the square evenly over a pixel's samples. Burley,
// "Practical Hash-based Owen Scrambling", 2020.

#ifndef KINEMA_CLIENT_RENDER_SAMPLER_H_
#define KINEMA_CLIENT_RENDER_SAMPLER_H_

#include <cstdint>

#include "client/render/ray.h"

namespace kinema::render {

class Sampler {
 public:
  Sampler(uint32_t pixel, uint32_t sample)
      : seed_(Hash(pixel)), reversed_(Reversed(sample)) {}

  Vec2 Next() {
    seed_ = Hash(seed_ + 0x9e3779b9);
    const uint32_t index = Reversed(Permuted(reversed_, seed_));
    // Sobol's second dimension, with its bits reversed.
    uint32_t second = index;
    second ^= (second & 0xffff0000) >> 16;
    second ^= (second & 0xff00ff00) >> 8;
    second ^= (second & 0xf0f0f0f0) >> 4;
    second ^= (second & 0xcccccccc) >> 2;
    second ^= (second & 0xaaaaaaaa) >> 1;
    return {Share(Permuted(index, seed_ * 0x2c1b3c6d)),
            Share(Permuted(second, seed_ * 0x297a2d39))};
  }

 private:
  static uint32_t Hash(uint32_t x) {
    x = (x ^ (x >> 16)) * 0x7feb352d;
    x = (x ^ (x >> 15)) * 0x846ca68b;
    return x ^ (x >> 16);
  }

  static uint32_t Reversed(uint32_t x) {
    x = ((x & 0x55555555) << 1) | ((x >> 1) & 0x55555555);
    x = ((x & 0x33333333) << 2) | ((x >> 2) & 0x33333333);
    x = ((x & 0x0f0f0f0f) << 4) | ((x >> 4) & 0x0f0f0f0f);
    return __builtin_bswap32(x);
  }

  // Each bit depends only on those below it.
  static uint32_t Permuted(uint32_t x, uint32_t seed) {
    x += seed;
    for (const uint32_t factor :
         {0x6c50b47cU, 0xb82f1e52U, 0xc7afe638U, 0x8d22f6e6U})
      x ^= x * factor;
    return x;
  }

  static float Share(uint32_t reversed) {
    return static_cast<float>(Reversed(reversed) >> 8) * 0x1p-24F;
  }

  uint32_t seed_, reversed_;
};

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_SAMPLER_H_
