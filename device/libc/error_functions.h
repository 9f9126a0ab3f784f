// The relatives of erf that CUDA and HIP have and OpenCL lacks, made from OpenCL's erf and erfc.
// reals.cl includes this for each type.
#define HALF_ROOT_PI (REAL)0.88622692545275801365
#define NEWTON_STEPS (PRECISION > 24 ? 5 : 4)

// exp(x^2) * erfc(x)
REAL SUPPLIED(erfcx)(REAL x) {
  if (x < -30)
    return INFINITY;
  if (x > 8) { // where erfc soon underflows, Laplace's continued fraction converges fast
    REAL below = x;
    for (int i = 12; i; i--)
      below = x + i * (REAL)0.5 / below;
    return (REAL)0.56418958354775628695 / below;
  }
  REAL square = x * x, result = exp(square) * erfc(x);
  return result * (1 + fma(x, x, -square)); // exp magnifies the rounding of the square
}

// The x whose erf is y, for y from -1/2 to 1/2.
static REAL NAME(invert_middle)(REAL y) {
  REAL x = HALF_ROOT_PI * y * (1 + (REAL)0.3 * y * y);
  for (int i = 1; i < NEWTON_STEPS; i++)
    x -= (erf(x) - y) * HALF_ROOT_PI * exp(x * x);
  return copysign(x, y);
}

// The x whose erfc is y, for y up to 1/2. Newton's method works on the logarithms, which neither
// underflow nor bend sharply.
static REAL NAME(invert_tail)(REAL y) {
  if (!(y > 0))
    return y == 0 ? INFINITY : NAN;
  REAL depth = -log(y), x = sqrt(depth - log(1 + 3 * depth) / 2);
  for (int i = 0; i < NEWTON_STEPS; i++) {
    REAL scaled = SUPPLIED(erfcx)(x);
    x += (log(scaled) + fma(-x, x, depth)) * HALF_ROOT_PI * scaled;
  }
  return x;
}

REAL SUPPLIED(erfinv)(REAL y) {
  return fabs(y) <= (REAL)0.5 ? NAME(invert_middle)(y)
                              : copysign(NAME(invert_tail)(1 - fabs(y)), y);
}

REAL SUPPLIED(erfcinv)(REAL y) {
  return y < (REAL)0.5 ? NAME(invert_tail)(y) : SUPPLIED(erfinv)(1 - y);
}

// erfc(-x / sqrt(2)) / 2. In the lower tail erfc magnifies the rounding of its argument, so the
// slope there makes up for it.
REAL SUPPLIED(normcdf)(REAL x) {
  const REAL high = -0x1.6a09e667f3bcdp-1;
  const REAL low = PRECISION > 24 ? 0x1.bdd3413b26456p-55 : -0x1.6a09e667f3bcdp-1 - high;
  REAL z = x * high, error = fma(x, high, -z) + x * low;
  return erfc(z) / 2 * (z > 1 && z < 30 ? 1 - 2 * z * error : 1);
}
