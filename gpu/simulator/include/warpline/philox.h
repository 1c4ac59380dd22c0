/* cuRAND's Philox 4x32-10, of Salmon and others: ten rounds turn a key and a 128-bit counter into
 * four numbers. The counter's upper half is the sequence. */
#pragma once
#pragma clang system_header

struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  unsigned __n_taken; /* of `output` */
  int __has_float, __has_double;
  float __next_float;
  double __next_double;
};

typedef curandStatePhilox4_32_10 curandStatePhilox4_32_10_t;

namespace __wpl {
__WPL_DEVICE void philox_advance(curandStatePhilox4_32_10 *state, unsigned long long count,
                                 unsigned long long sequences) {
  const unsigned long long low = ((unsigned long long)state->ctr.y << 32 | state->ctr.x) + count;
  const unsigned long long high =
      ((unsigned long long)state->ctr.w << 32 | state->ctr.z) + sequences + (low < count);
  unsigned a = low, b = low >> 32, c = high, d = high >> 32;
  unsigned first_key = state->key.x, second_key = state->key.y;
  state->ctr = {a, b, c, d};
  for (int round = 0; round < 10; round++) {
    const unsigned long long first = 0xd2511f53ULL * a, second = 0xcd9e8d57ULL * c;
    a = second >> 32 ^ b ^ first_key, b = second;
    c = first >> 32 ^ d ^ second_key, d = first;
    first_key += 0x9e3779b9, second_key += 0xbb67ae85;
  }
  state->output = {a, b, c, d};
}
} // namespace __wpl

__WPL_DEVICE void skipahead(unsigned long long count, curandStatePhilox4_32_10 *state) {
  const unsigned n_taken = state->__n_taken + count % 4;
  state->__n_taken = n_taken % 4;
  __wpl::philox_advance(state, count / 4 + n_taken / 4, 0);
}

__WPL_DEVICE void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10 *state) {
  __wpl::philox_advance(state, 0, count);
}

__WPL_DEVICE void curand_init(unsigned long long seed, unsigned long long sequence,
                              unsigned long long offset, curandStatePhilox4_32_10 *state) {
  *state = {{}, {}, {(unsigned)seed, (unsigned)(seed >> 32)}, (unsigned)(offset % 4)};
  __wpl::philox_advance(state, offset / 4, sequence);
}

__WPL_DEVICE unsigned curand(curandStatePhilox4_32_10 *state) {
  const unsigned number =
      state->output.x * (state->__n_taken == 0) + state->output.y * (state->__n_taken == 1) +
      state->output.z * (state->__n_taken == 2) + state->output.w * (state->__n_taken == 3);
  state->__n_taken = (state->__n_taken + 1) % 4;
  if (state->__n_taken == 0)
    __wpl::philox_advance(state, 1, 0);
  return number;
}

__WPL_DEVICE uint4 curand4(curandStatePhilox4_32_10 *state) {
  return {curand(state), curand(state), curand(state), curand(state)};
}
