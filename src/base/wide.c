/* The tables behind wide_compress and wide_expand on AVX2, which has no such instructions. */
#include <stdint.h>

#define IS_SET(b, n) ((uint64_t)((b) >> (n)&1))
#define SET_BELOW(b, n) __builtin_popcount((b) % (1 << (n)))
#define POSITION(b, n) (IS_SET(b, n) * (n) << 8 * SET_BELOW(b, n))
#define RANK(b, n) ((SET_BELOW(b, n) | (1 - IS_SET(b, n)) << 7) << 8 * (n))

#define ROW(f, b) (f(b, 0) | f(b, 1) | f(b, 2) | f(b, 3) | f(b, 4) | f(b, 5) | f(b, 6) | f(b, 7))
#define ROWS_4(f, b) ROW(f, b), ROW(f, (b) + 1), ROW(f, (b) + 2), ROW(f, (b) + 3)
#define ROWS_16(f, b) ROWS_4(f, b), ROWS_4(f, (b) + 4), ROWS_4(f, (b) + 8), ROWS_4(f, (b) + 12)
#define ROWS_64(f, b)                                                                              \
    ROWS_16(f, b), ROWS_16(f, (b) + 16), ROWS_16(f, (b) + 32), ROWS_16(f, (b) + 48)
#define ROWS_256(f) ROWS_64(f, 0), ROWS_64(f, 64), ROWS_64(f, 128), ROWS_64(f, 192)

const uint64_t dio_wide_set_bits[256] = {ROWS_256(POSITION)};
const uint64_t dio_wide_bit_ranks[256] = {ROWS_256(RANK)};
