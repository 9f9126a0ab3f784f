#version 450
#define GROUP 128
layout(local_size_x = GROUP) in;
layout(binding = 0) writeonly buffer Sums { float sums[]; };
layout(binding = 1) readonly buffer X { float x[]; };
shared float partial[GROUP];

void main() {
  uint item = gl_LocalInvocationID.x;
  partial[item] = x[gl_GlobalInvocationID.x];
  for (uint width = GROUP / 2; width > 0; width /= 2) {
    barrier();
    if (item < width)
      partial[item] += partial[item + width];
  }
  if (item == 0)
    sums[gl_WorkGroupID.x] = partial[0];
}
