// Arithmetic that rounds towards zero, up or down (IEEE 754, "Directed rounding attributes"). No
// device need have it, so it is done on integers. reals.cl includes this for each type. `mode` is
// SPIR-V's FP Rounding Mode.
#define UP 2
#define DOWN 3

#define WIDTH (8 * (int)sizeof(BITS))
#define FRACTION (PRECISION - 1)
#define SIGN ((BITS)1 << (WIDTH - 1))
#define INFINITE (SIGN - ((BITS)1 << FRACTION))
#define BIAS (int)(INFINITE >> PRECISION)
#define TO_BITS(real) NAME(bits_of)(real)
#define TO_REAL(bits) __builtin_astype((BITS)(bits), REAL)
#define SIZE(real) (TO_BITS(real) & ~SIGN)

// Were this inlined, LLVM would turn tests of the bits back into comparisons of floats, to which a
// subnormal number may be zero.
__attribute__((noinline)) static BITS NAME(bits_of)(REAL real) {
  return __builtin_astype(real, BITS);
}

// A magnitude of digits * 2^exponent. Where it is inexact, the lowest digit is set.
typedef struct {
  WIDE digits;
  int exponent;
} NAME(Number);
#define Number NAME(Number)

// Gives a finite number other than zero exactly PRECISION digits.
static Number NAME(unpack)(REAL real) {
  int field = SIZE(real) >> FRACTION;
  BITS digits = SIZE(real) - ((BITS)max(field - 1, 0) << FRACTION);
  int shift = clz(digits) - (WIDTH - PRECISION);
  return (Number){digits << shift, max(field, 1) - BIAS - FRACTION - shift};
}

static REAL NAME(pack)(BITS sign, Number x, int mode) {
  BITS high = x.digits >> WIDTH;
  int top = high ? 2 * WIDTH - 1 - clz(high) : WIDTH - 1 - clz((BITS)x.digits);
  int field = top + x.exponent + BIAS;
  bool goes_away = mode == (sign ? DOWN : UP);
  if (field > 2 * BIAS)
    return TO_REAL(sign | (INFINITE - !goes_away));
  int dropped = min(top - FRACTION + max(1 - field, 0), 2 * WIDTH - 1);
  WIDE kept = dropped > 0 ? x.digits >> dropped : x.digits << -dropped;
  bool is_raised = goes_away && dropped > 0 && kept << dropped != x.digits;
  return TO_REAL(sign | (((BITS)max(field - 1, 0) << FRACTION) + (BITS)kept + is_raised));
}

static WIDE NAME(digits_at)(Number x, int exponent) {
  int shift = min(exponent - x.exponent, 2 * WIDTH - 1);
  WIDE kept = x.digits >> shift;
  return kept | (kept << shift != x.digits);
}

// Moves the top of `count` digits to just below the two highest bits, which leaves room for a
// carry.
static Number NAME(raised)(Number x, int count) {
  int shift = 2 * WIDTH - 2 - count;
  return (Number){x.digits << shift, x.exponent - shift};
}

__attribute__((noinline)) REAL SUPPLIED(fma)(REAL a, REAL b, REAL c, int mode) {
  BITS sign = (TO_BITS(a) ^ TO_BITS(b)) & SIGN, cancelled = mode == DOWN ? SIGN : 0;
  BITS larger = max(SIZE(a), SIZE(b)), smaller = min(SIZE(a), SIZE(b));
  bool subtracts = (TO_BITS(c) & SIGN) != sign;
  if (max(larger, SIZE(c)) > INFINITE)
    return NAN;
  if (larger == INFINITE)
    return !smaller || (SIZE(c) == INFINITE && subtracts) ? NAN : TO_REAL(sign | INFINITE);
  if (!smaller || SIZE(c) == INFINITE)
    return !SIZE(c) && subtracts ? TO_REAL(cancelled) : c;

  Number x = NAME(unpack)(a), y = NAME(unpack)(b);
  Number product = {x.digits * y.digits, x.exponent + y.exponent};
  product = NAME(raised)(product, 2 * PRECISION);
  Number addend =
      SIZE(c) ? NAME(raised)(NAME(unpack)(c), PRECISION) : (Number){0, product.exponent};
  int exponent = max(product.exponent, addend.exponent);
  WIDE p = NAME(digits_at)(product, exponent), q = NAME(digits_at)(addend, exponent);
  if (subtracts && p == q)
    return TO_REAL(cancelled);
  WIDE sum = !subtracts ? p + q : p > q ? p - q : q - p;
  return NAME(pack)(subtracts && p < q ? sign ^ SIGN : sign, (Number){sum, exponent}, mode);
}

REAL SUPPLIED(add)(REAL a, REAL b, int mode) { return SUPPLIED(fma)(a, 1, b, mode); }

REAL SUPPLIED(multiply)(REAL a, REAL b, int mode) {
  return SUPPLIED(fma)(a, b, TO_REAL((TO_BITS(a) ^ TO_BITS(b)) & SIGN), mode);
}

REAL SUPPLIED(divide)(REAL a, REAL b, int mode) {
  BITS sign = (TO_BITS(a) ^ TO_BITS(b)) & SIGN;
  bool is_infinite = SIZE(a) == INFINITE || !SIZE(b), is_zero = SIZE(b) == INFINITE || !SIZE(a);
  if (max(SIZE(a), SIZE(b)) > INFINITE || (is_infinite && is_zero))
    return NAN;
  if (is_infinite || is_zero)
    return TO_REAL(sign | (is_zero ? 0 : INFINITE));

  enum { PLACES = PRECISION + 1 }; // after the point, so that at least one is dropped
  Number x = NAME(unpack)(a), y = NAME(unpack)(b);
  BITS rest = x.digits, divisor = y.digits, quotient = 0;
  for (int i = 0; i <= PLACES; i++) {
    bool fits = rest >= divisor;
    quotient = 2 * quotient + fits;
    rest = 2 * (fits ? rest - divisor : rest);
  }
  return NAME(pack)(sign, (Number){quotient | (rest != 0), x.exponent - y.exponent - PLACES}, mode);
}

REAL SUPPLIED(root)(REAL a, int mode) {
  if (!SIZE(a) || TO_BITS(a) == INFINITE)
    return a;
  if (TO_BITS(a) > INFINITE)
    return NAN;
  Number x = NAME(unpack)(a);
  int shift = PRECISION + 2 + ((x.exponent + PRECISION) & 1); // leaves an even exponent
  WIDE square = x.digits << shift;
  BITS root = 0;
  for (BITS bit = (BITS)2 << PRECISION; bit; bit /= 2)
    if ((WIDE)(root | bit) * (root | bit) <= square)
      root |= bit;
  return NAME(pack)(0, (Number){root | ((WIDE)root * root != square), (x.exponent - shift) / 2},
                    mode);
}
