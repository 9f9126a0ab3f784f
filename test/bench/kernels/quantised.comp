#version 450
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
#define GROUP 32
struct Block { float16_t scale; uint8_t pairs[16]; };
layout(local_size_x = GROUP) in;
layout(binding = 0) writeonly buffer Y { float y[]; };
layout(binding = 1) readonly buffer A { Block a[]; };
layout(binding = 2) readonly buffer X { float x[]; };
layout(push_constant) uniform Values { uint blocks; };
shared float partial[GROUP];

void main() {
  uint item = gl_LocalInvocationID.x, row = gl_WorkGroupID.x;
  float sum = 0;
  for (uint b = item; b < blocks; b += GROUP) {
    uint block = row * blocks + b;
    float unscaled = 0;
    for (uint j = 0; j < 16; j++) {
      int pair = int(uint(a[block].pairs[j]));
      unscaled += ((pair & 15) - 8) * x[32 * b + j];
      unscaled += ((pair >> 4) - 8) * x[32 * b + j + 16];
    }
    sum += unscaled * float(a[block].scale);
  }
  partial[item] = sum;
  for (uint width = GROUP / 2; width > 0; width /= 2) {
    barrier();
    if (item < width)
      partial[item] += partial[item + width];
  }
  if (item == 0)
    y[row] = partial[0];
}
