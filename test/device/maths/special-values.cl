// NaNs, infinities and signed zeros survive what a driver would like to fold: with the execution
// mode, with float controls 2, and with neither, as under the name clspv.
// DEFINE: %{arguments} = -- --global=1 zeros:f32:15 --print zeros:f32:17 --print zeros:i32:10 --print buffer:f32:nan,inf,-0,1,-0.5 i32:0
// DEFINE: %{recent} = %check-run %s --driver=recent-lavapipe
// Debian's lavapipe folds x * 0 and x + 0 in spite of the mode.
// RUN: %check-run %s --skip-driver=lavapipe %{arguments}
// RUN: %check-run %s --api=vulkan --vulkan=--lacks=shaderSignedZeroInfNanPreserveFloat32 %{arguments}
// RUN: %if recent-lavapipe && recent-spirv-tools %{ %{recent} --vulkan=--has=shaderFloatControls2 %{arguments} %}

// Each NaN is shown as 99.
// CHECK: k.0: 99 99 99 99 99 inf inf -inf 99 99 99 inf -inf 99 inf
// CHECK: k.1: 99 99 1 1 99 inf -inf inf 0 99 -inf inf -1 0 inf -inf -inf
// CHECK: k.2: 1 1 0 1 1 0 0 1 0 1

static float shown(float x) { return isnan(x) ? 99 : x; }
static float times(float a, float b) { return a * b; }

kernel void k(global float *plain, global float *functions, global int *tests,
              global const float *in, int none) {
  float nan = in[0], inf = in[1], minus_zero = in[2], one = in[3], negative = in[4];
  float zeros[4] = {0};

  *plain++ = shown(inf - inf);
  *plain++ = shown(nan * 0.0f);
  *plain++ = shown(times(inf, 0));
  *plain++ = shown(inf * zeros[1]);
  *plain++ = shown(inf + -inf);
  *plain++ = 1 / (minus_zero + 0.0f);
  *plain++ = 1 / (0.0f - (one - one));
  *plain++ = 1 / (negative * 0.0f);
  *plain++ = shown(inf / inf);
  *plain++ = shown(0.0f / minus_zero);
  *plain++ = shown(inf * (float)(none != 0));
  *plain++ = one * INFINITY;
  *plain++ = 1 / -(one - in[3 + none]);
  *plain++ = shown(((float2)(inf, one) * (float2)(0, 2)).x);
  *plain++ = one / 0.0f;

  *functions++ = shown(mad(inf, 0.0f, one));
  *functions++ = shown(inf * 0.0f + one);
  *functions++ = fmin(nan, one);
  *functions++ = fmax(fmin(nan, 1.0f), 0.0f);
  *functions++ = shown(fabs(nan));
  *functions++ = floor(inf);
  *functions++ = 1 / ceil(negative);
  *functions++ = 1 / mad(minus_zero, one, 0.0f);
  *functions++ = clamp(nan, 0.0f, 1.0f);
  *functions++ = shown(dot((float2)(inf, one), (float2)(0, 1)));
  *functions++ = fmax(nan, -INFINITY);
  *functions++ = fmin(nan, INFINITY);
  *functions++ = fmin(fabs(nan), -1.0f);
  *functions++ = fmax(nan * nan, 0.0f);
  *functions++ = 1 / fabs(minus_zero);
  *functions++ = 1 / sqrt(minus_zero);
  *functions++ = 1 / trunc(negative);

  *tests++ = isnan(nan);
  *tests++ = nan != nan;
  *tests++ = convert_int_sat(nan);
  *tests++ = isnan(exp(nan));
  *tests++ = !(nan < 1.0f);
  *tests++ = fabs(nan) >= 0.0f;
  *tests++ = isordered(one, nan);
  *tests++ = inf == INFINITY;
  *tests++ = islessgreater(nan, one);
  *tests++ = isnan(sqrt(nan));
}
