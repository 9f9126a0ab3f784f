#version 450
#define BINS 256
layout(local_size_x = BINS) in;
layout(binding = 0) buffer Totals { uint totals[]; };
layout(binding = 1) readonly buffer Words { uint words[]; };
layout(push_constant) uniform Values { uint n; };
shared uint counts[BINS];

void main() {
  uint item = gl_LocalInvocationID.x;
  counts[item] = 0;
  barrier();
  for (uint i = gl_GlobalInvocationID.x; i < n; i += gl_NumWorkGroups.x * BINS) {
    uint word = words[i];
    for (uint shift = 0; shift < 32; shift += 8)
      atomicAdd(counts[word >> shift & 255], 1);
  }
  barrier();
  atomicAdd(totals[item], counts[item]);
}
