// What only the host knows: a sampler's settings, and an image's format.
// RUN: %check-run %s -- \
// RUN:   --kernel=sample zeros:f32:2 --print iota:f32:8 --image=2d:4,2:r:float iota:f32:16 --image=3d:4,2,2:r:float \
// RUN:     sampler:unnormalized:clamp_to_edge:nearest f32:3,1,1,0 \
// RUN:   --kernel=sample zeros:f32:2 --print iota:f32:8 --image=2d:4,2:r:float iota:f32:16 --image=3d:4,2,2:r:float \
// RUN:     sampler:unnormalized:clamp:linear f32:4,1.5,1.5,0 \
// RUN:   --kernel=sample zeros:f32:2 --print iota:f32:8 --image=2d:4,2:r:float iota:f32:16 --image=3d:4,2,2:r:float \
// RUN:     sampler:normalized:mirrored_repeat:nearest f32:1.3,0.2,0.7,0 \
// RUN:   --kernel=formats zeros:i32:3 --print zeros:u16:4 --image=2d:1,1:rgba:half_float i32:9 zeros:f32:1 --image=2d:1,1:r:float
// CHECK: sample.0: 7 15
// CHECK: sample.0: 3.5 7.5
// CHECK: sample.0: 2 10
// CHECK: formats.0: 9 9 9

// Sampling the volume makes the host normalise the sampler, for the plane too.
kernel void sample(global float2 *out, image2d_t plane, image3d_t volume, sampler_t s, float4 at) {
  *out = (float2)(read_imagef(plane, s, at.xy).x, read_imagef(volume, s, at).x);
}

bool is_half(image2d_t image) { return get_image_channel_data_type(image) == CLK_HALF_FLOAT; }

kernel void formats(global int *out, image2d_t a, int yes, image2d_t b) {
  out[0] = is_half(a) && !is_half(b) ? yes : 0;
  out[1] = get_image_channel_order(a) == CLK_RGBA ? yes : 0;
  out[2] = get_image_channel_order(b) == CLK_R ? yes : 0;
}
