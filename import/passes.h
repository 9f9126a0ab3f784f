// The passes that give what a front end wrote the one spelling that later phases know.
#pragma once

#include "lowering/pass.h"

extern const Pass bfloat_conversions_pass, esimd_pass, fp_builtins_pass, integer_samplers_pass,
    intel_shuffles_pass, matrix_calls_pass, sampled_images_pass, unknown_builtins_pass;
extern const Pass atomic_builtins_pass, blocks_pass, builtin_variables_pass, builtins_by_value_pass,
    kernel_modes_pass, reserved_names_pass, unknown_intrinsics_pass;
extern const Pass early_exits_pass, foreign_calls_pass, foreign_module_pass, variable_kernels_pass;
