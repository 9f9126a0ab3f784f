#version 450
layout(local_size_x = 64) in;
layout(binding = 0) writeonly buffer Calls { float calls[]; };
layout(binding = 1) readonly buffer Spots { float spots[]; };
layout(binding = 2) readonly buffer Strikes { float strikes[]; };
layout(binding = 3) readonly buffer Years { float years[]; };
layout(push_constant) uniform Values { float rate, volatility; };

float normal(float d) {
  float k = 1 / (1 + 0.2316419 * abs(d));
  float series = 0.31938153 + k * (-0.356563782 + k * (1.781477937 + k * (-1.821255978 + k * 1.330274429)));
  float tail = 0.39894228 * exp(-0.5 * d * d) * k * series;
  return d > 0 ? 1 - tail : tail;
}

void main() {
  uint i = gl_GlobalInvocationID.x;
  float spot = spots[i], strike = strikes[i], t = years[i];
  float spread = volatility * sqrt(t);
  float d = (log(spot / strike) + (rate + 0.5 * volatility * volatility) * t) / spread;
  calls[i] = spot * normal(d) - strike * exp(-rate * t) * normal(d - spread);
}
