// The passes that turn any valid IR into what the emitter takes. An expansion is written once, for
// any type, and leaves the types that it uses to the passes after it; see plugin/pipeline.c.
#pragma once

#include "lowering/pass.h"

extern const Pass aggregate_accesses_pass;
extern const Pass aggregates_pass;
extern const Pass aliases_pass;
extern const Pass allocas_pass;
extern const Pass atomics_pass;
extern const Pass bfloat_pass;
extern const Pass bit_intrinsics_pass;
extern const Pass bitcasts_pass;
extern const Pass booleans_pass;
extern const Pass called_kernels_pass;
extern const Pass constant_expressions_pass;
extern const Pass constructors_pass;
extern const Pass conversions_pass;
extern const Pass division_pass;
extern const Pass float_intrinsics_pass;
extern const Pass hints_pass;
extern const Pass indirect_calls_pass;
extern const Pass integer_intrinsics_pass;
extern const Pass kernel_pointers_pass;
extern const Pass lane_intrinsics_pass;
extern const Pass local_initializers_pass;
extern const Pass long_switches_pass;
extern const Pass masked_intrinsics_pass;
extern const Pass matrix_intrinsics_pass;
extern const Pass memory_intrinsics_pass;
extern const Pass mismatched_calls_pass;
extern const Pass odd_integers_pass;
extern const Pass personalities_pass;
extern const Pass plain_operations_pass;
extern const Pass reductions_pass;
extern const Pass refusals_pass;
extern const Pass signatures_pass;
extern const Pass storage_pass;
extern const Pass traps_pass;
extern const Pass variable_arrays_pass, variadics_pass;
extern const Pass vectors_pass;
extern const Pass wide_integers_pass;
extern const Pass dynamic_local_memory_pass, infer_spaces_pass;
