#include "device.h"
extern "C" {
DEVICE size_t strlen(const char *), strspn(const char *, const char *), strcspn(const char *, const char *);
DEVICE int strcmp(const char *, const char *), memcmp(const void *, const void *, size_t), ilogbf(float), abs(int);
DEVICE char *strcpy(char *, const char *), *strcat(char *, const char *), *strncpy(char *, const char *, size_t);
DEVICE char *strchr(const char *, int), *strrchr(const char *, int), *strstr(const char *, const char *);
DEVICE void *memchr(const void *, int, size_t), *memset(void *, int, size_t), sincosf(float, float *, float *);
DEVICE float erff(float), frexpf(float, int *), remquof(float, float, int *), scalblnf(float, long);
DEVICE double tgamma(double), modf(double, double *);
DEVICE long lroundf(float);
}

OPAQUE unsigned strings(int i) {
  char text[24];
  memset(text, 'x', sizeof text);
  strncpy(text, "ab", 4);
  strcat(strcpy(text, &"abracadabra"[i]), "-end");
  const char *part = strstr(text, "cad");
  return strlen(text) + 3 * (strchr(text, 'b') - text) + 5 * (strrchr(text, 'a') - text) +
         7 * (part ? part - text : 20) + 11 * strspn(text, "abr") + 13 * strcspn(text, "d-") +
         17 * (strcmp(text, "b") < 0) + 19 * (memcmp(text, "ac\xff", 3) < 0) + 23 * !memchr(text, 'c', 3);
}

OPAQUE unsigned maths(float x) {
  int exponent, quotient;
  float sine, cosine;
  double whole;
  sincosf(x, &sine, &cosine);
  float sum = erff(x / 4) + frexpf(x, &exponent) + remquof(x, 2, &quotient) + 2 * sine + cosine +
              tgamma(x / 2) + modf(x, &whole) + scalblnf(x, 2) + scalblnf(x, -(1L << 32));
  return lroundf(10 * (sum + whole)) + exponent + quotient + ilogbf(x) + abs(3 - (int)x);
}

#define Z(a, b) __builtin_complex((double)(a), (double)(b))
OPAQUE _Complex float times(_Complex float a, _Complex float b) { return a * b; }
OPAQUE _Complex double over(_Complex double a, _Complex double b) { return a / b; }
OPAQUE unsigned complexes(int i) {
  float inf = __builtin_inff();
  _Complex double q = over(Z(3e200 * i, 4e200), Z(1e200, -2e200)), zero = over(Z(1, 1), Z(inf, inf));
  return (int)(__real__ q * 7.3) + 3 * (int)(__imag__ q * 7.3) + (__real__ zero == 0) +
         2 * (__real__ times(Z(inf, inf), Z(0, 1)) == -inf) + 4 * (__imag__ over(Z(1, -1), Z(0, 0)) == -inf);
}

DEVICE static int run(int i) { return strings(i) + 1000 * complexes(i) + 100000 * maths(i + 0.75f); }
