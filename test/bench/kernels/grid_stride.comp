#version 450
#define GROUP 64
layout(local_size_x = GROUP) in;
layout(binding = 0) writeonly buffer Sums { float sums[]; };
layout(binding = 1) readonly buffer X { vec4 x[]; };
layout(push_constant) uniform Values { uint n; };
shared float partial[GROUP];

void main() {
  uint item = gl_LocalInvocationID.x;
  float sum = 0;
  for (uint i = gl_GlobalInvocationID.x; i < n; i += gl_NumWorkGroups.x * GROUP)
    sum += dot(x[i], x[i]);
  partial[item] = sum;
  for (uint width = GROUP / 2; width > 0; width /= 2) {
    barrier();
    if (item < width)
      partial[item] += partial[item + width];
  }
  if (item == 0)
    sums[gl_WorkGroupID.x] = partial[0];
}
