// The fields of a floating-point number, and sums and products that lose nothing. The library's
// sources are compiled once for each WIDTH, 32 and 64, and call the type Real.
//
// They rely on the device only for sums and products that round to nearest.
#pragma once
#pragma OPENCL FP_CONTRACT OFF

#if WIDTH == 32
typedef float Real;
typedef uint Bits;
typedef int SignedBits;
enum { FRACTION_BITS = 23, BIAS = 127 };
#define ENTRY(name) __sprig_##name##_f32
#define TWIN(name, device) __sprig_##name##_f32##_##device
#else
typedef double Real;
typedef ulong Bits;
typedef long SignedBits;
enum { FRACTION_BITS = 52, BIAS = 1023 };
#define ENTRY(name) __sprig_##name##_f64
#define TWIN(name, device) __sprig_##name##_f64##_##device
#endif

enum { EXPONENT_BITS = WIDTH - 1 - FRACTION_BITS };
#define BIT(position) ((Bits)1 << (position))
#define SIGN BIT(WIDTH - 1)
#define INFINITE (SIGN - BIT(FRACTION_BITS))

static Bits bits_of(Real x) { return __builtin_astype(x, Bits); }
static Real real_of(Bits bits) { return __builtin_astype(bits, Real); }
static Bits magnitude_of(Real x) { return bits_of(x) & ~SIGN; }
static Bits sign_of(Real x) { return bits_of(x) & SIGN; }

static Real power_of_two(int exponent) {
  uint word = (uint)(exponent + BIAS) << (31 - EXPONENT_BITS);
#if WIDTH == 32
  return as_float(word);
#else
  return as_double((uint2)(0, word));
#endif
}

static bool is_even(Real x) { return 2 * rint(x / 2) == x; }

// Neither zero, infinite nor NaN.
static bool is_ordinary(Real x) { return magnitude_of(x) - 1 < INFINITE - 1; }

// An ordinary number's magnitude is significand * 2^(exponent - FRACTION_BITS).
typedef struct Fields {
  Bits significand; // with its leading bit at FRACTION_BITS, even for a subnormal number
  int exponent;
} Fields;

static Fields fields_of(Real x) {
  int shift = max((int)clz(magnitude_of(x)) - EXPONENT_BITS, 0);
  Bits normal = magnitude_of(x) << shift;
  return (Fields){(normal & (BIT(FRACTION_BITS) - 1)) | BIT(FRACTION_BITS),
                  (int)(normal >> FRACTION_BITS) - shift - BIAS};
}

// An ordinary number with its exponent made 0. Any other is itself.
static Real unscaled(Real x) {
  Bits bits = fields_of(x).significand + ((Bits)(BIAS - 1) << FRACTION_BITS);
  return is_ordinary(x) ? real_of(sign_of(x) | bits) : x;
}

// What rounded() takes below the last place. The lowest is set if anything lies below it.
enum { GUARD_BITS = 3 };

// The bits of the number nearest to `guarded`, whose leading bit is at FRACTION_BITS + GUARD_BITS
// and is worth 2^exponent.
static Bits rounded(Bits guarded, int exponent) {
  int shift = GUARD_BITS + clamp(1 - BIAS - exponent, 0, FRACTION_BITS + 2);
  Bits significand = (guarded + BIT(shift - 1) - 1 + (guarded >> shift & 1)) >> shift;
  Bits bits = ((Bits)max(exponent + BIAS - 1, 0) << FRACTION_BITS) + significand;
  return exponent > BIAS ? INFINITE : bits;
}

// The same when the leading bit may be lower, or missing.
static Bits normalised(Bits guarded, int exponent) {
  int shift = (int)clz(guarded) - (EXPONENT_BITS - GUARD_BITS);
  return guarded ? rounded(guarded << shift, exponent - shift) : 0;
}

// The device's own division, which the flag keeps Sprig from correcting.
static float device_quotient(float x, float y) {
#pragma clang fp reciprocal(on)
  return x / y;
}

// A rounded result, and what the rounding lost.
typedef struct Pair {
  Real high, low;
} Pair;

// Knuth's two-sum.
static Pair exact_sum(Real a, Real b) {
  Real high = a + b, b_part = high - a;
  return (Pair){high, (a - (high - b_part)) + (b - b_part)};
}

// Veltkamp's split into halves whose products are exact.
static Pair halves_of(Real x) {
  Real scaled = x * (Real)(BIT(FRACTION_BITS / 2 + 1) + 1);
  Real high = scaled - (scaled - x);
  return (Pair){high, x - high};
}

// a * b + c where c nearly cancels the product, by Dekker's method. It is exact for c = -(a * b).
Real ENTRY(residual)(Real a, Real b, Real c);

static Pair exact_product(Real a, Real b) { return (Pair){a * b, ENTRY(residual)(a, b, -(a * b))}; }
