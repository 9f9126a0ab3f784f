// 64-bit integer division. No GPU has an instruction for it, and Mesa's drivers write out all 64
// rounds of shifting and subtracting. Yet the operands are often sizes and indices that fit a word.
#include "format.h"

#if WIDTH == 64
typedef struct Division {
  ulong quotient, rest;
} Division;

static float roughly(ulong x) { return mad((float)(uint)(x >> 32), 0x1p32f, (float)(uint)x); }

static ulong whole_part(float x) {
  uint high = x * 0x1p-32f;
  return (ulong)high << 32 | (uint)mad((float)high, -0x1p32f, x);
}

static Division divide(ulong x, ulong y) {
  if (!((x | y) >> 32))
    return (Division){(uint)x / (uint)y, (uint)x % (uint)y};
  // Each round gains 18 bits. The reciprocal is small enough that no digit is too large.
  float inverse = device_quotient(1 - 0x1p-19f, roughly(y));
  Division result = {0, x};
  while (result.rest > y - 1) { // which also ends for a divisor of 0
    ulong digit = whole_part(roughly(result.rest) * inverse);
    digit += !digit;
    result = (Division){result.quotient + digit, result.rest - digit * y};
  }
  return result;
}

static ulong negated_if(bool condition, ulong x) { return condition ? -x : x; }

static Division divide_sizes(long x, long y) {
  return divide(negated_if(x < 0, x), negated_if(y < 0, y));
}

ulong __sprig_udiv_i64(ulong x, ulong y) { return divide(x, y).quotient; }
ulong __sprig_urem_i64(ulong x, ulong y) { return divide(x, y).rest; }
long __sprig_sdiv_i64(long x, long y) { return negated_if((x ^ y) < 0, divide_sizes(x, y).quotient); }
long __sprig_srem_i64(long x, long y) { return negated_if(x < 0, divide_sizes(x, y).rest); }
#endif
