// A linear read at a texel's centre takes nothing from its neighbours, however large they are. No
// float gives 13.5 when multiplied by 19, so in a row of 19 the sampler cannot hit texel 13.
// RUN: %python -c "import struct, sys; sys.stdout.buffer.write(struct.pack('76f', \
// RUN:   *(4 ** row if x == 13 else 1e30 for row in range(4) for x in range(19))))" > %t.texels
// DEFINE: %{texels} = --print file:f32:%t.texels
// RUN: %check-run %s --api=vulkan --vulkan=--quirk=fine-weights -- \
// RUN:   --kernel=volume zeros:f32:4 %{texels} --image=3d:19,2,2:r:float \
// RUN:   --kernel=layers zeros:f32:4 %{texels} --image=2d_array:19,2,2:r:float \
// RUN:     sampler:unnormalized:clamp:linear \
// RUN:   --kernel=rows zeros:f32:4 %{texels} --image=1d_array:19,4:r:float

constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;

// The other axes are still filtered, and have their edge or their border.
// CHECK: volume.0: 1 21.25 8 4
kernel void volume(global float4 *out, image3d_t in) {
  *out = (float4)(read_imagef(in, edge, (float4)(13.5f, 0.5f, 0.5f, 0)).x,
                  read_imagef(in, edge, (float4)(13.5f, 1, 1, 0)).x,
                  read_imagef(in, border, (float4)(13.5f, 0, 1.5f, 0)).x,
                  read_imagef(in, edge, (float4)(13.5f, 7, -3, 0)).x);
}

// The border of an image without alpha is opaque. The layer is rounded and never has a border.
// CHECK: layers.0: 28 0 32 1
kernel void layers(global float4 *out, image2d_array_t in, sampler_t given) {
  *out = (float4)(read_imagef(in, given, (float4)(13.5f, 0.75f, 0.6f, 0)).x,
                  read_imagef(in, given, (float4)(13.5f, 9, 0, 0)).x,
                  read_imagef(in, given, (float4)(13.5f, 2, 5, 0)).xw);
}

// CHECK: rows.0: 1 16 16 64
kernel void rows(global float4 *out, image1d_array_t in) {
  *out = (float4)(read_imagef(in, border, (float2)(13.5f, -1)).x,
                  read_imagef(in, border, (float2)(13.5f, 1.5f)).x,
                  read_imagef(in, border, (float2)(13.5f, 2.5f)).x,
                  read_imagef(in, border, (float2)(13.5f, 2.6f)).x);
}
