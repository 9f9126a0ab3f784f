#version 450
layout(local_size_x = 128) in;
layout(binding = 0) writeonly buffer Y { float y[]; };
layout(binding = 1) readonly buffer Starts { uint starts[]; };
layout(binding = 2) readonly buffer Columns { uint columns[]; };
layout(binding = 3) readonly buffer Entries { float values[]; };
layout(binding = 4) readonly buffer X { float x[]; };
layout(push_constant) uniform Values { uint rows; };

void main() {
  uint row = gl_GlobalInvocationID.x;
  if (row >= rows)
    return;
  float sum = 0;
  for (uint i = starts[row], end = starts[row + 1]; i < end; i++)
    sum += values[i] * x[columns[i]];
  y[row] = sum;
}
