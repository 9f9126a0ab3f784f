// y = A x, a row for each work-group. A block of A is 32 weights of four bits, and their scale.
#define GROUP 32

typedef struct {
  ushort scale; // a half
  uchar pairs[16]; // weight j is in the low bits of pair j, and weight j + 16 in the high bits
} Block;

__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void quantised(global float *y, global const Block *a, global const float *x, uint blocks) {
  local float partial[GROUP];
  uint item = get_local_id(0), row = get_group_id(0);
  float sum = 0;
  for (uint b = item; b < blocks; b += GROUP) {
    global const Block *block = &a[row * blocks + b];
    float unscaled = 0;
    for (uint j = 0; j < 16; j++) {
      int pair = block->pairs[j];
      unscaled += ((pair & 15) - 8) * x[32 * b + j];
      unscaled += ((pair >> 4) - 8) * x[32 * b + j + 16];
    }
    sum += unscaled * vload_half(0, (global const half *)&block->scale);
  }
  partial[item] = sum;
  for (uint width = GROUP / 2; width > 0; width /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < width)
      partial[item] += partial[item + width];
  }
  if (item == 0)
    y[row] = partial[0];
}
