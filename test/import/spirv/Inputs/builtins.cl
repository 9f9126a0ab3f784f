constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void numbers(global float4 *f, global int4 *i, global ushort *u, global const half *h,
                    local float *l) {
  float4 whole;
  f[0] = fract(f[1], &whole) + ldexp(whole, i[0]) + remquo(f[2], f[3], i + 1);
  f[1] = vload_half4(get_global_id(0), h) + nan(as_uint4(i[2])) + shuffle(f[4], as_uint4(i[3]));
  vstore_half2_rtz(f[5].xy, get_local_size(1), (global half *)u);
  vstore4(f[6], get_work_dim(), l);
  i[0] = convert_int4_sat_rtp(f[7]) + isnan(f[8]) + mad_hi(i[4], i[5], i[6]);
  i[1].x = upsample((short)u[0], u[1]) + mul_hi(u[2], u[3]) + (int)dot(f[9], f[10]);
  printf("%d\n", i[7].x);
}

kernel void groups(global uint *u, local float *l, global const float *f) {
  event_t event = async_work_group_strided_copy(l, f, 4, 2, 0);
  wait_group_events(1, &event);
  work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_device);
  u[0] = work_group_scan_exclusive_max(u[1]) + sub_group_clustered_reduce_min(u[2], 4);
  l[0] = work_group_broadcast(l[1], 1, 2) + sub_group_shuffle_xor(l[2], 1);
  u[3] = sub_group_ballot_inclusive_scan(sub_group_ballot(u[4])) + get_sub_group_eq_mask().y;
}

kernel void atomics(volatile global atomic_uint *counters, global uint *u) {
  volatile atomic_uint *counter = counters;
  uint expected = u[0];
  u[1] = atomic_fetch_max_explicit(counter, 1u, memory_order_acquire, memory_scope_work_group);
  u[2] = atomic_compare_exchange_strong_explicit((volatile atomic_int *)counter, (int *)&expected, 1,
                                                 memory_order_seq_cst, memory_order_relaxed,
                                                 memory_scope_device);
}

kernel void images(read_only image2d_t in, write_only image3d_t out,
                   read_only image2d_array_depth_t depths, global float *f) {
  write_imagef(out, (int4)(get_image_width(in)), read_imagef(in, nearest, (float2)(f[0])));
  f[1] = read_imagef(depths, (int4)(get_image_channel_order(in))) + get_image_array_size(depths);
}
