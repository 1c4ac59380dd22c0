/* cuRAND in a kernel: uniform and normal numbers from either of two generators. */
#pragma once
#pragma clang system_header

#include "warpline/philox.h"
#include "warpline/xorwow.h"

namespace __wpl {
template <class State> __WPL_DEVICE double uniform_of_53_bits(State *state) {
  const unsigned long long low = curand(state), high = curand(state);
  return fma((double)(low ^ high << 21), 0x1p-53, 0x1p-54);
}
} // namespace __wpl

/* Above 0, and up to 1. */
template <class State> __WPL_DEVICE float curand_uniform(State *state) {
  return fmaf((float)curand(state), 0x1p-32F, 0x1p-33F);
}

__WPL_DEVICE double curand_uniform_double(curandState *state) {
  return __wpl::uniform_of_53_bits(state);
}

__WPL_DEVICE double curand_uniform_double(curandStatePhilox4_32_10 *state) {
  return fma((double)curand(state), 0x1p-32, 0x1p-32);
}

/* Box and Muller's method. */
template <class State> __WPL_DEVICE float2 curand_normal2(State *state) {
  const float unit = 0x1p-31F * (float)M_PI;
  const float radius = sqrtf(-2 * logf(curand_uniform(state)));
  const float angle = fmaf((float)curand(state), unit, unit / 2);
  return {radius * sinf(angle), radius * cosf(angle)};
}

template <class State> __WPL_DEVICE double2 curand_normal2_double(State *state) {
  const double radius = sqrt(-2 * log(__wpl::uniform_of_53_bits(state)));
  const double half_turns = 2 * __wpl::uniform_of_53_bits(state);
  return {radius * sinpi(half_turns), radius * cospi(half_turns)};
}

#define __WPL_NORMAL(T, suffix)                                                                    \
  template <class State> __WPL_DEVICE T curand_normal##suffix(State *state) {                      \
    state->__has_##T = !state->__has_##T;                                                          \
    if (!state->__has_##T)                                                                         \
      return state->__next_##T;                                                                    \
    const T##2 pair = curand_normal2##suffix(state);                                               \
    state->__next_##T = pair.y;                                                                    \
    return pair.x;                                                                                 \
  }                                                                                                \
  template <class State>                                                                           \
  __WPL_DEVICE T curand_log_normal##suffix(State *state, T mean, T deviation) {                    \
    return exp(mean + deviation * curand_normal##suffix(state));                                   \
  }

__WPL_NORMAL(float, )
__WPL_NORMAL(double, _double)

__WPL_DEVICE float4 curand_uniform4(curandStatePhilox4_32_10 *state) {
  return {curand_uniform(state), curand_uniform(state), curand_uniform(state),
          curand_uniform(state)};
}

__WPL_DEVICE float4 curand_normal4(curandStatePhilox4_32_10 *state) {
  const float2 first = curand_normal2(state), second = curand_normal2(state);
  return {first.x, first.y, second.x, second.y};
}
