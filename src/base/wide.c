/* The table behind wide_compress on AVX2, which has no such instruction. */
#include <stdint.h>

/* Bit n of b, if it is set, goes in the byte numbered by the set bits below it. */
#define PLACE(b, n) ((uint64_t)((b) >> (n)&1) * (n) << 8 * __builtin_popcount((b) % (1 << (n))))
#define ROW(b)                                                                                     \
    (PLACE(b, 1) | PLACE(b, 2) | PLACE(b, 3) | PLACE(b, 4) | PLACE(b, 5) | PLACE(b, 6) |           \
     PLACE(b, 7))
#define ROWS_4(b) ROW(b), ROW((b) + 1), ROW((b) + 2), ROW((b) + 3)
#define ROWS_16(b) ROWS_4(b), ROWS_4((b) + 4), ROWS_4((b) + 8), ROWS_4((b) + 12)
#define ROWS_64(b) ROWS_16(b), ROWS_16((b) + 16), ROWS_16((b) + 32), ROWS_16((b) + 48)

const uint64_t dio_wide_set_bits[256] = {ROWS_64(0), ROWS_64(64), ROWS_64(128), ROWS_64(192)};
