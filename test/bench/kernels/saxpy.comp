#version 450
layout(local_size_x = 128) in;
layout(binding = 0) writeonly buffer Result { float result[]; };
layout(binding = 1) readonly buffer X { float x[]; };
layout(binding = 2) readonly buffer Y { float y[]; };
layout(push_constant) uniform Values { float a; uint n; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < n)
    result[i] = a * x[i] + y[i];
}
