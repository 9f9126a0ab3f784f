#version 450
layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0) writeonly buffer Next { float next[]; };
layout(binding = 1) readonly buffer Grid { float grid[]; };
layout(push_constant) uniform Values { uint width, height; };

void main() {
  uint x = gl_GlobalInvocationID.x, y = gl_GlobalInvocationID.y;
  if (x == 0 || y == 0 || x >= width - 1 || y >= height - 1)
    return;
  uint i = y * width + x;
  float around = grid[i - 1] + grid[i + 1] + grid[i - width] + grid[i + width];
  next[i] = 0.5 * grid[i] + 0.125 * around;
}
