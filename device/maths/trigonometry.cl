// The circular functions and their inverses.
#include "elementary.h"

uint __attribute__((overloadable, const)) __spirv_ocl_u_mul_hi(uint a, uint b);

// |x| = quarters * pi/2 + angle, with the angle within pi/4. Only two bits of the quarters count.
typedef struct Reduced {
  uint quarters;
  Real angle;
} Reduced;

// Cody and Waite's method: below this, each product but the last is exact.
#define SMALL_ANGLE (WIDTH == 32 ? 0x1p11f : 0x1p20f)

static Reduced reduced_small(Real x) {
  Whole n = nearest_whole(x * CONSTANT(2_PI));
  Real angle = mad(n.real, -HALF_PI_2, mad(n.real, -HALF_PI_1, x));
  return (Reduced){n.integer, mad(n.real, -HALF_PI_4, mad(n.real, -HALF_PI_3, angle))};
}

static constant uint two_over_pi[] = {TWO_OVER_PI_WORDS};

// The top word of x * 2/pi modulo 4, in units of 2^-30, and what lies below it. The complement is
// 1 - below, kept apart because the subtraction would cancel.
typedef struct Turns {
  uint top;
  Real below, complement;
} Turns;

// Payne and Hanek's method: the significand times the only bits of 2/pi that matter. The window
// allows for the closest that any number comes to a multiple of pi/2.
static Turns turns_of(Real x) {
  enum { WINDOW_WORDS = WIDTH == 32 ? 3 : 6, LEADING_ZEROS = 64 };
  Bits significand = (bits_of(x) & (BIT(FRACTION_BITS) - 1)) | BIT(FRACTION_BITS), carry = 0;
  uint first_bit = biased_exponent(x) - BIAS - FRACTION_BITS - 2 + LEADING_ZEROS;
  uint shift = first_bit % 32, at = first_bit / 32 + WINDOW_WORDS, later = two_over_pi[at];
  Turns turns = {0, 0, -0x1p32f};
#pragma nounroll
  do {
    uint earlier = two_over_pi[--at], word = earlier << shift | later >> 1 >> (31 - shift);
    later = earlier;
    turns.below = (turns.below + turns.top) * 0x1p-32f;
    turns.complement = (turns.complement + ~turns.top) * 0x1p-32f;
    turns.top = (uint)significand * word + (uint)carry;
    carry = __spirv_ocl_u_mul_hi((uint)significand, word) + (turns.top < (uint)carry) +
            (Bits)((ulong)carry >> 32) + (Bits)((ulong)significand >> 32) * word;
  } while (at != first_bit / 32);
  return turns;
}

static Reduced reduced_large(Real x) {
  enum { HALF = 1 << 29, TAIL = (1 << 18) - 1 };
  Turns turns = turns_of(x);
  bool is_negative = turns.top & HALF;
  uint size = (is_negative ? ~turns.top : turns.top) & (HALF - 1);
  Real head = size & ~TAIL, tail = (size & TAIL) + (is_negative ? turns.complement : turns.below);
  Real angle = mad(head, HALF_PI_1, mad(head, HALF_PI_2 + HALF_PI_3, tail * CONSTANT(PI_2)));
  angle *= is_negative ? -0x1p-30f : 0x1p-30f;
  return (Reduced){(turns.top + HALF) >> 30, x < INFINITY ? angle : NAN};
}

static Reduced reduced(Real x) {
  return fabs(x) < SMALL_ANGLE ? reduced_small(fabs(x)) : reduced_large(fabs(x));
}

static Real sine_of(uint quarters, Real angle) {
  Real z = angle * angle;
  Real sine = mad(angle * z, sin_tail(z), angle), cosine = mad(z, mad(z, cos_tail(z), (Real)-0.5f), 1);
  Real size = quarters & 1 ? cosine : sine;
  return with_high_word(size, high_word(size) ^ quarters >> 1 << 31);
}

Real ENTRY(sin)(Real x) {
  Reduced r = reduced(x);
  return with_sign_of(x, sine_of(r.quarters, r.angle));
}

Real ENTRY(cos)(Real x) {
  Reduced r = reduced(x);
  return sine_of(r.quarters + 1, r.angle);
}

Real ENTRY(tan)(Real x) {
  Reduced r = reduced(x);
  Real z = r.angle * r.angle, tangent = mad(r.angle * z, tan_tail(z), r.angle);
  return with_sign_of(x, r.quarters & 1 ? near_quotient(-1, tangent) : tangent);
}

// For a ratio of at most 1, or for doubles tan(pi / 8).
static Real small_angle(Real ratio) {
  Real z = ratio * ratio;
  return mad(ratio * z, atan_tail(z), ratio);
}

// The angle of the point (x, y), for positive x and y of which the larger is moderate.
static Real first_quadrant_angle(Real y, Real x) {
  bool is_steep = y > x;
  Real low = is_steep ? x : y, high = is_steep ? y : x;
  // A polynomial for doubles over the whole octant would be twice as long.
  Real is_far = WIDTH == 64 && low > high * 0.41421f;
  Real angle = small_angle(WIDTH == 32 ? near_quotient(low, high)
                           : near_quotient(mad(-is_far, high, low), mad(is_far, low, high)));
  if (WIDTH == 64)
    angle = mad(is_far, CONSTANT(PI_4), angle);
  return is_steep ? CONSTANT(PI_2) - angle : angle;
}

// The 2.5 ULP that a device's quotient may be off make under 2 of a float's angle, whose limit is 5.
Real ENTRY(atan)(Real x) {
  if (WIDTH == 64)
    return with_sign_of(x, first_quadrant_angle(at_most(fabs(x), 0x1p100f), 1));
  bool is_steep = fabs(x) > 1;
  Real angle = small_angle(is_steep ? device_quotient(1, fabs(x)) : fabs(x));
  return with_sign_of(x, is_steep ? CONSTANT(PI_2) - angle : angle);
}

Real ENTRY(atan2)(Real y, Real x) {
  Real scale = power_of_two(moderating_exponent(fabs(y) > fabs(x) ? y : x));
  // Beside an infinity a finite number counts as 0, and beside 0 any number will do.
  scale = isinf(x) || isinf(y) ? 0 : scale;
  Real height = isinf(y) ? 1 : fabs(y) * scale;
  Real width = isinf(x) ? 1 : fabs(x) * scale;
  Real angle = first_quadrant_angle(height, height + width == 0 ? 1 : width);
  return with_sign_of(y, sign_of(x) ? CONSTANT(PI) - angle : angle);
}

// Near 1, acos x = 2 asin(sqrt((1 - x) / 2)).
Real ENTRY(acos)(Real x) {
  bool is_far = fabs(x) > 0.5f;
  Real z = is_far ? (1 - fabs(x)) / 2 : x * x, sine = is_far ? near_root(z) : x;
  Real angle = mad(sine * z, asin_tail(z), sine);
  angle = !is_far ? CONSTANT(PI_2) - angle : x < 0 ? CONSTANT(PI) - 2 * angle : 2 * angle;
  return fabs(x) > 1 ? NAN : angle;
}
