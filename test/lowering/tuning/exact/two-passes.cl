// Two kernels compute one position. Under fast maths they disagree, and with the mark they give the
// same bits, while what is outside the slice keeps its liberties.
// REQUIRES: opencl, vulkan
// DEFINE: %{target} =
// DEFINE: %{mark} =
// DEFINE: %{prefix} =
// DEFINE: %{check} = %sprig %{target} %{mark} -cl-fast-relaxed-math %s -o %t.spv && %sprig-run %t.spv \
// DEFINE:   --kernel=depth --global=1 zeros:x32:1 --print f32:0.1 f32:1000 \
// DEFINE:   --kernel=shade --global=1 zeros:x32:1 --print zeros:x32:1 --print f32:0.1 f32:1000 \
// DEFINE:   f32:1000 | FileCheck %s --check-prefix=%{prefix}

// REDEFINE: %{prefix} = FAST
// RUN: %{check}
// REDEFINE: %{target} = --target=vulkan
// RUN: %{check}

// REDEFINE: %{prefix} = EXACT
// REDEFINE: %{mark} = --exact=depth:position --exact=shade:position
// RUN: %{check}
// REDEFINE: %{target} =
// RUN: %{check}

// REDEFINE: %{mark} = '-DMARK=__attribute__((annotate("sprig.exact")))'
// RUN: %{check}
// REDEFINE: %{target} = --target=vulkan
// RUN: %{check}

// In floats, (0.1 + 1000) - 1000 is 0x3dccc000, and 0.1 is 0x3dcccccd.
// FAST:       depth.0: 3dcccccd
// FAST-NEXT:  shade.0: 3dccc000
// EXACT:      depth.0: 3dccc000
// EXACT-NEXT: shade.0: 3dccc000
// EXACT-NEXT: shade.1: 3dcccccd

#ifndef MARK
#define MARK
#endif

static float to_world(float x, float origin) { return x + origin; }

kernel void depth(MARK global float *position, float x, float origin) {
  *position = to_world(x, origin) - origin;
}

kernel void shade(MARK global float *position, global float *colour, float x, float origin,
                  float light) {
  volatile float world = to_world(x, origin);
  *position = world - origin;
  *colour = to_world(x, light) - light;
}
