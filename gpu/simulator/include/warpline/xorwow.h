/* cuRAND's default generator: Marsaglia's XORWOW, a xorshift of five words plus a
 * counter, with sequences 2^67 numbers apart. */
#pragma once
#pragma clang system_header

struct curandStateXORWOW {
  unsigned d, v[5];
  /* Normal numbers come in pairs, and the second waits here. */
  int __has_float, __has_double;
  float __next_float;
  int __padding;
  double __next_double;
};

typedef curandStateXORWOW curandStateXORWOW_t, curandState_t, curandState;

namespace __wpl {
constexpr unsigned xorwow_increment = 362437;

/* Named members, which stay in registers even where nothing is optimised. */
struct xorshift {
  unsigned a, b, c, d, e;

  static __WPL_DEVICE xorshift of(const curandState *state) {
    return {state->v[0], state->v[1], state->v[2], state->v[3], state->v[4]};
  }

  __WPL_DEVICE void store(curandState *state) const {
    state->v[0] = a, state->v[1] = b, state->v[2] = c, state->v[3] = d, state->v[4] = e;
  }

  __WPL_DEVICE void step() {
    const unsigned mixed = a ^ a >> 2;
    a = b, b = c, c = d, d = e;
    e ^= e << 4 ^ mixed ^ mixed << 1;
  }

  __WPL_DEVICE void add(const xorshift &other, unsigned mask) {
    a ^= other.a & mask, b ^= other.b & mask, c ^= other.c & mask, d ^= other.d & mask,
        e ^= other.e & mask;
  }

  /* Goes count * 2^power steps. Each jump adds up those of the next 160 states that its polynomial
   * names. */
  __WPL_DEVICE void jump(unsigned long long count, unsigned power) {
    static const __constant__ unsigned polynomials[][5] = {
#include "warpline/xorwow-jumps.inc"
    };
    /* The lanes keep together, or the program's line would be blamed for splitting the warp. */
    for (; __any(count != 0); count >>= 1, power++) {
      if (!__any(count & 1))
        continue;
      xorshift sum = {}, walker = *this;
      for (unsigned word = 0; word < 5; word++) {
        const unsigned terms = polynomials[power][word];
        for (unsigned term = 1; term; term <<= 1, walker.step())
          if (terms & term)
            sum.add(walker, ~0U);
      }
      sum.add(*this, ~0U);
      add(sum, -(unsigned)(count & 1));
    }
  }
};
} // namespace __wpl

__WPL_DEVICE void skipahead(unsigned long long count, curandState *state) {
  __wpl::xorshift words = __wpl::xorshift::of(state);
  words.jump(count, 0);
  words.store(state);
  state->d += __wpl::xorwow_increment * (unsigned)count;
}

__WPL_DEVICE void skipahead_sequence(unsigned long long count, curandState *state) {
  __wpl::xorshift words = __wpl::xorshift::of(state);
  words.jump(count, 67);
  words.store(state);
}

__WPL_DEVICE void curand_init(unsigned long long seed, unsigned long long sequence,
                              unsigned long long offset, curandState *state) {
  const unsigned low = ((unsigned)seed ^ 0xaad26b49) * 1099087573;
  const unsigned high = ((unsigned)(seed >> 32) ^ 0xf7dcefdd) * 2591861531U;
  __wpl::xorshift words = {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high,
                           5783321 + low};
  words.jump(sequence, 67);
  words.jump(offset, 0);
  *state = {6615241 + low + high + __wpl::xorwow_increment * (unsigned)offset,
            {words.a, words.b, words.c, words.d, words.e}};
}

__WPL_DEVICE unsigned curand(curandState *state) {
  __wpl::xorshift words = __wpl::xorshift::of(state);
  words.step();
  words.store(state);
  return words.e + (state->d += __wpl::xorwow_increment);
}
