// The passes that give a module Vulkan's form, in the order of plugin/pipeline.c.
#pragma once

#include "lowering/pass.h"

// Makes handles of the pointers that stand for images and samplers in older IR.
extern const Pass pointer_handles_pass;
// Turns Intel's block reads and writes into each work-item's own accesses.
extern const Pass sub_group_blocks_pass;
// Cooperative matrices. The first two follow promote, and the last follows pointers.
extern const Pass matrix_types_pass, matrix_probes_pass, matrix_accesses_pass;
// Turns a kernel's parameters and its work-item functions into the resources of its interface.
extern const Pass kernel_abi_pass;
// These two follow promote, which takes handles and strings out of memory.
extern const Pass promote_pass, images_pass, printf_pass;
// Applies the fp-contract option and -cl-mad-enable, and fuses what may be fused.
extern const Pass contract_pass;

// Writes the builtins that Vulkan can compute within OpenCL's limits, without a library, as plain
// IR, intrinsics and __spirv_ calls. Vectors keep their width. On OpenCL it does so only for
// those whose instruction is in an extension that the target lacks.
extern const Pass direct_builtins_pass;
// Hand the rest of OpenCL's maths functions, and then LLVM's maths intrinsics, frem and fdiv, to
// the maths library.
extern const Pass library_builtins_pass, library_operations_pass;
// Refuses, by name, the builtins that are still called and that emission has no instruction for.
extern const Pass missing_builtins_pass;
extern const Pass sequential_fences_pass;

// Needs legal IR, and kernels without parameters.
extern const Pass pointers_pass;
extern const Pass narrow_pass, small_integers_pass;
// Keeps NaNs, infinities and signed zeros on a device that does not promise to.
extern const Pass special_values_pass;
// Moves a loop's test back to its top, where it is known to hold at the start.
extern const Pass while_loops_pass;
// Gives a function structured control flow, and records its Regions. docs/structurizer.md
// describes the method.
extern const Pass structurize_pass;
