// A remainder has the sign of the dividend, at every width and for the most negative numbers too.
// RUN: %check-run %s --api=vulkan -- --global=6 zeros:i32:24 --print \
// RUN:   buffer:i32:7,-7,7,-7,-2147483648,-7 buffer:i32:3,3,-3,-3,5,-2147483648

// CHECK: k.0: 1 1 1 1 -1 -1 -1 -1 1 1 1 1 -1 -1 -1 -1 -3 -3 -3 -3 -7 -7 -7 -7
kernel void k(global int4 *out, global const int *dividends, global const int *divisors) {
  int i = get_global_id(0), a = dividends[i], b = divisors[i];
  char2 bytes = convert_char2_sat((int2)a) % convert_char2_sat((int2)b);
  short2 shorts = convert_short2_sat((int2)a) % convert_short2_sat((int2)b);
  out[i] = (int4)(a % b, bytes.x, shorts.y, a * 0x100000000L % (b * 0x100000000L) >> 32);
}
