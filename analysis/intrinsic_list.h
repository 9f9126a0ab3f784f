// The intrinsics that Sprig knows, by family, under LLVM's own enumerator names. Each family is
// rewritten by one pass in lowering/legalize. The llvm.vp.* and llvm.experimental.constrained.*
// families are recognised as a whole. Any other generic intrinsic is refused.
#pragma once

// clang-format off

// No result that code can compute with, and no effect.
#define IGNORED_INTRINSICS(X) \
  X(assume) X(clear_cache) X(codeview_annotation) X(dbg_assign) X(dbg_declare) X(dbg_label) \
  X(dbg_value) X(debugtrap) X(donothing) X(experimental_convergence_anchor) \
  X(experimental_convergence_entry) X(experimental_convergence_loop) \
  X(experimental_noalias_scope_decl) X(fake_use) X(instrprof_callsite) X(instrprof_cover) \
  X(instrprof_increment) X(instrprof_increment_step) X(instrprof_mcdc_parameters) \
  X(instrprof_mcdc_tvbitmap_update) X(instrprof_timestamp) X(instrprof_value_profile) \
  X(invariant_end) X(lifetime_end) \
  X(lifetime_start) X(pcmarker) X(prefetch) X(pseudoprobe) X(reset_fpenv) X(reset_fpmode) \
  X(sideeffect) X(stackrestore) X(vaend)

#define HINT_INTRINSICS(X) \
  X(allow_runtime_check) X(allow_sanitize_address) X(allow_sanitize_hwaddress) \
  X(allow_sanitize_memory) X(allow_sanitize_thread) X(allow_ubsan_check) X(annotation) \
  X(arithmetic_fence) X(expect) X(expect_with_probability) X(experimental_widenable_condition) \
  X(get_rounding) X(invariant_start) X(is_constant) X(launder_invariant_group) X(objectsize) \
  X(preserve_static_offset) X(ptr_annotation) X(readcyclecounter) X(readsteadycounter) \
  X(ssa_copy) X(stacksave) X(strip_invariant_group) X(trap) X(ubsantrap) X(var_annotation)

#define VARIADIC_INTRINSICS(X) X(vacopy) X(vastart)

#define MEMORY_INTRINSICS(X) \
  X(experimental_memset_pattern) X(load_relative) X(memcpy) X(memcpy_element_unordered_atomic) \
  X(memcpy_inline) X(memmove) X(memmove_element_unordered_atomic) X(memset) \
  X(memset_element_unordered_atomic) X(memset_inline) X(ptrmask)

#define MASKED_INTRINSICS(X) \
  X(experimental_vector_histogram_add) X(experimental_vector_histogram_uadd_sat) \
  X(experimental_vector_histogram_umax) X(experimental_vector_histogram_umin) \
  X(masked_compressstore) X(masked_expandload) X(masked_gather) X(masked_load) \
  X(masked_scatter) X(masked_store)

#define MATRIX_INTRINSICS(X) \
  X(matrix_column_major_load) X(matrix_column_major_store) X(matrix_multiply) X(matrix_transpose)

#define REDUCTION_INTRINSICS(X) \
  X(vector_partial_reduce_add) X(vector_partial_reduce_fadd) X(vector_reduce_add) \
  X(vector_reduce_and) X(vector_reduce_fadd) X(vector_reduce_fmax) X(vector_reduce_fmaximum) \
  X(vector_reduce_fmin) X(vector_reduce_fminimum) X(vector_reduce_fmul) X(vector_reduce_mul) \
  X(vector_reduce_or) X(vector_reduce_smax) X(vector_reduce_smin) X(vector_reduce_umax) \
  X(vector_reduce_umin) X(vector_reduce_xor)

#define LANE_INTRINSICS(X) \
  X(experimental_cttz_elts) X(experimental_get_vector_length) X(experimental_vector_compress) \
  X(experimental_vector_extract_last_active) X(experimental_vector_match) \
  X(get_active_lane_mask) X(loop_dependence_raw_mask) X(loop_dependence_war_mask) X(stepvector) \
  X(vector_deinterleave2) X(vector_deinterleave3) X(vector_deinterleave4) \
  X(vector_deinterleave5) X(vector_deinterleave6) X(vector_deinterleave7) \
  X(vector_deinterleave8) X(vector_extract) X(vector_insert) X(vector_interleave2) \
  X(vector_interleave3) X(vector_interleave4) X(vector_interleave5) X(vector_interleave6) \
  X(vector_interleave7) X(vector_interleave8) X(vector_reverse) X(vector_splice_left) \
  X(vector_splice_right)

#define FLOAT_INTRINSICS(X) \
  X(acos) X(asin) X(atan) X(atan2) X(canonicalize) X(ceil) X(convert_from_fp16) \
  X(convert_to_fp16) X(copysign) X(cos) X(cosh) X(exp) X(exp10) X(exp2) X(fabs) X(floor) X(fma) \
  X(fmuladd) X(fptosi_sat) X(fptoui_sat) X(fptrunc_round) X(frexp) X(is_fpclass) X(ldexp) \
  X(llrint) X(llround) X(log) X(log10) X(log2) X(lrint) X(lround) X(maximum) X(maximumnum) \
  X(maxnum) X(minimum) X(minimumnum) X(minnum) X(modf) X(nearbyint) X(pow) X(powi) X(rint) \
  X(round) X(roundeven) X(sin) X(sincos) X(sincospi) X(sinh) X(sqrt) X(tan) X(tanh) X(trunc)

#define INTEGER_INTRINSICS(X) \
  X(abs) X(sadd_sat) X(sadd_with_overflow) X(scmp) X(sdiv_fix) X(sdiv_fix_sat) X(smax) X(smin) \
  X(smul_fix) X(smul_fix_sat) X(smul_with_overflow) X(sshl_sat) X(ssub_sat) \
  X(ssub_with_overflow) X(uadd_sat) X(uadd_with_overflow) X(ucmp) X(udiv_fix) X(udiv_fix_sat) \
  X(umax) X(umin) X(umul_fix) X(umul_fix_sat) X(umul_with_overflow) X(ushl_sat) X(usub_sat) \
  X(usub_with_overflow)

#define BIT_INTRINSICS(X) X(bitreverse) X(bswap) X(clmul) X(ctlz) X(ctpop) X(cttz) X(fshl) X(fshr)

#define KNOWN_INTRINSICS(X) \
  IGNORED_INTRINSICS(X) HINT_INTRINSICS(X) VARIADIC_INTRINSICS(X) MEMORY_INTRINSICS(X) \
  MASKED_INTRINSICS(X) MATRIX_INTRINSICS(X) REDUCTION_INTRINSICS(X) LANE_INTRINSICS(X) \
  FLOAT_INTRINSICS(X) INTEGER_INTRINSICS(X) BIT_INTRINSICS(X)

// clang-format on
