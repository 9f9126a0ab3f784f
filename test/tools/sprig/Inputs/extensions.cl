// Uses each extension and feature whose macro is defined.
#define K(name, ...) kernel void name##_k(global int *i, global float *f, ##__VA_ARGS__)
#define ID get_global_id(0)

// These have no builtins of their own, and every target has them:
// cl_clang_storage_class_specifiers cl_ext_float_atomics __opencl_c_ext_image_raw10_raw12
// __opencl_c_ext_image_unorm_int_2_101010 __opencl_c_ext_image_unsigned_10x6_12x4_14x2
// cl_khr_integer_dot_product
K(plain) { *i = 1; }

#ifdef cl_khr_byte_addressable_store
K(bytes, global char *c) { c[ID] = *i; }
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
K(halves, global half *h) { *h = fmax(*h, h[1]); }
#endif
#if defined(cl_khr_fp64) || defined(__opencl_c_fp64)
K(doubles, global double *d) { *d = exp(*d) + fmod(d[1], d[2]) + sin(d[3]); }
#endif
#if defined(cles_khr_int64) || defined(__opencl_c_int64)
K(longs, global long *l) { *l = mul_hi(*l, l[1]); }
#endif
#ifdef __opencl_c_named_address_space_builtins
K(named) { *f = fract(*f, f + 1); }
#endif
#ifdef __opencl_c_generic_address_space
K(spaces) { *i = to_global((int *)i) != 0; }
#endif
#ifdef __opencl_c_program_scope_global_variables
global int counter;
K(variables) { *i = counter++; }
#endif
#ifdef cl_khr_extended_bit_ops
K(bits) { *i = bit_reverse(bitfield_insert(*i, i[1], 2, 3)); }
#endif
#ifdef __opencl_c_integer_dot_product_input_4x8bit
K(dots) { *i = dot(as_char4(*i), as_char4(i[1])); }
#endif
#ifdef __opencl_c_integer_dot_product_input_4x8bit_packed
K(packed) { *i = dot_4x8packed_ss_int(*i, i[1]); }
#endif

#if defined(cl_khr_global_int32_base_atomics) || defined(cl_khr_global_int32_extended_atomics) ||  \
    defined(cl_khr_local_int32_base_atomics) || defined(cl_khr_local_int32_extended_atomics)
K(atomics, local int *l) { *f = atom_add(i, 1) + atom_max(i, 2) + atom_inc(l) + atom_or(l, 2); }
#endif
#if defined(cl_khr_int64_base_atomics) || defined(cl_khr_int64_extended_atomics)
K(atomics64, global long *g, local long *l) { *i = atom_add(g, 1L) + atom_max(l, 2L); }
#endif
#if defined(__opencl_c_atomic_order_acq_rel) || defined(__opencl_c_atomic_order_seq_cst) ||        \
    defined(__opencl_c_atomic_scope_device) || defined(__opencl_c_atomic_scope_all_devices)
K(orders, global atomic_int *a) {
  *i = atomic_load(a) +
       atomic_fetch_add_explicit(a, 1, memory_order_acq_rel, memory_scope_all_svm_devices);
}
#endif
#define FLOAT_ATOMICS(type)                                                                        \
  K(atomic_##type, global atomic_##type *g, local atomic_##type *l) {                              \
    type x = *f;                                                                                   \
    atomic_store(g, atomic_fetch_add(g, x) + atomic_fetch_min(g, x) + atomic_load(g));             \
    atomic_store(l, atomic_fetch_add(l, x) + atomic_fetch_max(l, x) + atomic_load(l));             \
  }
#if __opencl_c_ext_fp16_global_atomic_add || __opencl_c_ext_fp16_global_atomic_min_max ||          \
    __opencl_c_ext_fp16_local_atomic_add || __opencl_c_ext_fp16_local_atomic_min_max ||            \
    __opencl_c_ext_fp16_global_atomic_load_store || __opencl_c_ext_fp16_local_atomic_load_store
FLOAT_ATOMICS(half)
#endif
#if __opencl_c_ext_fp32_global_atomic_add || __opencl_c_ext_fp32_global_atomic_min_max ||          \
    __opencl_c_ext_fp32_local_atomic_add || __opencl_c_ext_fp32_local_atomic_min_max
FLOAT_ATOMICS(float)
#endif
#if __opencl_c_ext_fp64_global_atomic_add || __opencl_c_ext_fp64_global_atomic_min_max ||          \
    __opencl_c_ext_fp64_local_atomic_add || __opencl_c_ext_fp64_local_atomic_min_max
FLOAT_ATOMICS(double)
#endif

#ifdef __opencl_c_images
K(images, image2d_t m) { *f = read_imagef(m, (int2)*i).x; }
#endif
#ifdef __opencl_c_read_write_images
K(read_write, read_write image2d_t m) { write_imagef(m, (int2)0, read_imagef(m, (int2)*i)); }
#endif
#if defined(cl_khr_3d_image_writes) || defined(__opencl_c_3d_image_writes)
K(volume, write_only image3d_t m) { write_imagef(m, (int4)*i, *f); }
#endif
#ifdef cl_khr_srgb_image_writes
K(srgb, write_only image2d_t m) { write_imagef(m, (int2)*i, *f); }
#endif
#ifdef cl_khr_depth_images
K(depth, image2d_depth_t m) { *f = read_imagef(m, (int2)*i); }
#endif
#ifdef cl_khr_gl_msaa_sharing
K(msaa, image2d_msaa_t m) { *f = read_imagef(m, (int2)*i, get_image_num_samples(m) - 1).x; }
#endif
#ifdef cl_khr_mipmap_image
K(levels, image2d_t m, sampler_t s) { *f = read_imagef(m, s, (float2)*f, f[1]).x; }
#endif
#if defined(cl_khr_mipmap_image_writes) && !defined(VALIDATED) // see mipmap-write.cl
K(write_level, write_only image2d_t m) { write_imagef(m, (int2)0, *i, (float4)*f); }
#endif

#ifdef __opencl_c_pipes
K(pipes, read_only pipe int p) { read_pipe(p, i); }
#endif
#ifdef __opencl_c_device_enqueue
K(enqueue) { enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ *i = 1; }); }
#endif
#if defined(cl_khr_kernel_clock) || __opencl_c_kernel_clock_scope_device ||                        \
    __opencl_c_kernel_clock_scope_work_group || __opencl_c_kernel_clock_scope_sub_group
K(clocks) { *i = clock_read_device() + clock_read_work_group() + clock_read_hilo_sub_group().x; }
#endif

#ifdef __opencl_c_work_group_collective_functions
K(groups) { i[ID] = work_group_scan_inclusive_add(i[ID]); }
#endif
#if defined(cl_khr_subgroups) || defined(__opencl_c_subgroups)
K(sub_groups) { i[ID] = sub_group_reduce_add(i[ID]) + get_sub_group_id(); }
#endif
#ifdef cl_intel_required_subgroup_size
__attribute__((intel_reqd_sub_group_size(8))) K(sized) { *i = 1; }
#endif
#ifdef cl_khr_subgroup_extended_types
K(types) { i[ID] = sub_group_reduce_add((char)i[ID]) + sub_group_broadcast((short2)i[ID], 0).y; }
#endif
#ifdef cl_khr_subgroup_non_uniform_vote
K(votes) { i[ID] = sub_group_elect() + sub_group_non_uniform_all_equal(i[ID]); }
#endif
#ifdef cl_khr_subgroup_ballot
K(ballots) { i[ID] = sub_group_ballot_bit_count(sub_group_ballot(i[ID])); }
#endif
#ifdef cl_khr_subgroup_non_uniform_arithmetic
K(arithmetic) { i[ID] = sub_group_non_uniform_reduce_mul(i[ID]); }
#endif
#ifdef cl_khr_subgroup_clustered_reduce
K(clusters) { i[ID] = sub_group_clustered_reduce_add(i[ID], 2); }
#endif
#ifdef cl_khr_subgroup_shuffle
K(shuffles) { i[ID] = sub_group_shuffle_xor(i[ID], 1); }
#endif
#ifdef cl_khr_subgroup_shuffle_relative
K(relative) { i[ID] = sub_group_shuffle_up(i[ID], 1); }
#endif
#ifdef cl_intel_subgroups
K(intel) { i[ID] = intel_sub_group_shuffle(intel_sub_group_block_read((global uint *)f), 1); }
#endif
#ifdef cl_intel_subgroups_char
K(intel_char) { i[ID] = intel_sub_group_shuffle(intel_sub_group_block_read_uc((global uchar *)f), 1); }
#endif
#ifdef cl_intel_subgroups_short
K(intel_short) { i[ID] = intel_sub_group_reduce_add(intel_sub_group_block_read_us((global ushort *)f)); }
#endif
#ifdef cl_intel_subgroups_long
K(intel_long) { i[ID] = intel_sub_group_shuffle(intel_sub_group_block_read_ul((global ulong *)f), 1); }
#endif
#ifdef cl_intel_subgroup_local_block_io
K(intel_local, local uint *l) { i[ID] = intel_sub_group_block_read(l); }
#endif
#ifdef cl_khr_subgroup_rotate
K(rotation) { i[ID] = sub_group_rotate(i[ID], 1) + sub_group_clustered_rotate(i[ID], 1, 2); }
#endif
