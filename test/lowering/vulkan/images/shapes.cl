// Each shape of image is read with and without a sampler, measured and written.
// RUN: %check-run %s -- \
// RUN:   --kernel=line zeros:f32:4 --print iota:f32:4 --image=1d:4:r:float zeros:f32:2 --image=1d:2:r:float --print \
// RUN:   --kernel=texels iota:i8:12 --image=1d_buffer:3:rgba:signed_int8 zeros:i16:8 --image=1d_buffer:2:rgba:signed_int16 --print \
// RUN:   --kernel=lines zeros:f32:4 --print iota:f32:12 --image=1d_array:4,3:r:float zeros:f32:4 --image=1d_array:2,2:r:float --print \
// RUN:   --kernel=plane zeros:u32:4 --print iota:u8:24 --image=2d:3,2:rgba:unsigned_int8 zeros:u8:8 --image=2d:1,2:rgba:unorm_int8 --print \
// RUN:   --kernel=planes zeros:f32:4 --print iota:f32:24 --image=2d_array:4,2,3:r:float zeros:f32:4 --image=2d_array:1,2,2:r:float --print \
// RUN:   --kernel=volume zeros:f32:4 --print iota:f32:24 --image=3d:4,2,3:r:float zeros:f32:4 --image=3d:1,2,2:r:float --print
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t linear = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;

// CHECK: line.0: 2 1.5 1 4
// CHECK: line.2: 0 7
kernel void line(global float4 *out, image1d_t in, write_only image1d_t to) {
  *out = (float4)(read_imagef(in, 2).x, read_imagef(in, linear, 2.0f).x,
                  read_imagef(in, repeat, 1.3f).x, get_image_width(in));
  write_imagef(to, 1, 7.0f);
}

// CHECK: texels.1: 0 0 0 0 -24 -27 -30 -33
kernel void texels(image1d_buffer_t in, write_only image1d_buffer_t to) {
  write_imagei(to, 1, -read_imagei(in, 2) * get_image_width(in));
}

// CHECK: lines.0: 9 5.5 7 3
// CHECK: lines.2: 0 0 7 0
kernel void lines(global float4 *out, image1d_array_t in, write_only image1d_array_t to) {
  *out = (float4)(read_imagef(in, (int2)(1, 2)).x, read_imagef(in, linear, (float2)(2, 1.2f)).x,
                  read_imagef(in, nearest, (int2)(9, 1)).x, get_image_array_size(in));
  write_imagef(to, (int2)(0, 1), 7.0f);
}

// CHECK: plane.0: 23 0 32 12
// CHECK: plane.2: 0 0 0 0 0 51 255 255
kernel void plane(global uint4 *out, image2d_t in, write_only image2d_t to) {
  int2 size = get_image_dim(in);
  *out = (uint4)(read_imageui(in, (int2)(2, 1)).w, read_imageui(in, border, (int2)(-1, 1)).y,
                 10 * size.x + size.y, 10 * get_image_width(to) + get_image_height(to));
  write_imagef(to, (int2)(0, 1), (float4)(-1, 0.2f, 1, 2));
}

// CHECK: planes.0: 21 11.5 15 3
// CHECK: planes.2: 0 0 7 0
kernel void planes(global float4 *out, image2d_array_t in, write_only image2d_array_t to) {
  *out = (float4)(read_imagef(in, (int4)(1, 1, 2, 0)).x,
                  read_imagef(in, linear, (float4)(2, 1, 1, 0)).x,
                  read_imagef(in, nearest, (int4)(3, 1, 1, 0)).x, get_image_array_size(in));
  write_imagef(to, (int4)(0, 0, 1, 0), 7.0f);
}

// CHECK: volume.0: 21 7.5 22 4230
// CHECK: volume.2: 0 0 7 0
kernel void volume(global float4 *out, image3d_t in, write_only image3d_t to) {
  int4 size = get_image_dim(in) * (int4)(1000, 100, 10, 1);
  *out = (float4)(read_imagef(in, (int4)(1, 1, 2, 0)).x,
                  round(2 * read_imagef(in, linear, (float4)(2, 1, 1, 0)).x) / 2,
                  read_imagef(in, nearest, (float4)(2, 1, 2, 0)).x, size.x + size.y + size.z + size.w);
  write_imagef(to, (int4)(0, 0, 1, 0), 7.0f);
}
