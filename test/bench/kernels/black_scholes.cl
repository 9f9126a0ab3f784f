// The price of a European call. The normal distribution is Abramowitz and Stegun's 26.2.17.
// The native_ functions have the precision of GLSL's, which is coarser than OpenCL's.
static float normal(float d) {
  float k = native_recip(1 + 0.2316419f * fabs(d));
  float series = 0.31938153f + k * (-0.356563782f + k * (1.781477937f + k * (-1.821255978f + k * 1.330274429f)));
  float tail = 0.39894228f * native_exp(-0.5f * d * d) * k * series;
  return d > 0 ? 1 - tail : tail;
}

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void black_scholes(global float *calls, global const float *spots, global const float *strikes,
                          global const float *years, float rate, float volatility) {
  uint i = get_global_id(0);
  float spot = spots[i], strike = strikes[i], t = years[i];
  float spread = volatility * native_sqrt(t);
  float drift = (rate + 0.5f * volatility * volatility) * t;
  float d = native_divide(native_log(native_divide(spot, strike)) + drift, spread);
  calls[i] = spot * normal(d) - strike * native_exp(-rate * t) * normal(d - spread);
}
