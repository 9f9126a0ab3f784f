// OpenCL's work-item functions, and the SPIR-V builtin variables of the same meaning, from Vulkan's
// builtins, specialization constants and push constants. Everything is computed in 32 bits.
#include "analysis/callee.h"
#include "lowering/build/edit.h"
#include "lowering/build/variables.h"
#include "lowering/vulkan/abi/abi.h"
#include "utils/llvm/extras.h"

typedef LLVMValueRef Compute(Abi *abi, unsigned dimension);

typedef struct Query {
  Compute *compute;
  SpvBuiltIn builtin;
  bool has_dimensions;
  int beyond; // the value for a dimension above 2 (OpenCL C, "Work-Item Functions")
} Query;

static LLVMValueRef launch_slot(Abi *abi, LaunchValue which, unsigned dimension) {
  static const char *const names[] = {"global_offset", "enqueued_local_size", "global_size",
                                      "region_offset", "num_groups",          "region_group_offset",
                                      "local_size"};
  Unit *unit = abi->unit;
  if (!abi->launch_values[which])
    abi->launch_values[which] = add_internal_variable(unit, LLVMArrayType2(unit->i32, DIMENSIONS),
                                                      SPACE_PRIVATE, names[which], NULL);
  return llvm_build_gep(unit->builder, unit->i32, abi->launch_values[which],
                        ARGUMENTS(const_integer(unit->i32, dimension)));
}

static LLVMValueRef launch_value(Abi *abi, LaunchValue which, unsigned dimension) {
  return LLVMBuildLoad2(abi->unit->builder, abi->unit->i32, launch_slot(abi, which, dimension), "");
}

static bool is_non_uniform(const Abi *abi) { return abi->unit->options->non_uniform; }

static LLVMValueRef work_dim(Abi *abi, unsigned no_dimension) {
  (void)no_dimension;
  if (!abi->work_dim_id)
    abi->work_dim_id = share_spec_constants(abi->unit, RESOURCE(SpecConstantWorkDim), 1);
  return build_spec_constant(abi->unit, abi->work_dim_id, DIMENSIONS);
}

// A region's offset includes the global one, so a host that splits ranges can always give that.
static bool has_global_offset(const Abi *abi) {
  const SprigOptions *options = abi->unit->options;
  return options->global_offset || options->push_global_offset || options->non_uniform;
}

static LLVMValueRef global_offset(Abi *abi, unsigned dimension) {
  Unit *unit = abi->unit;
  if (!has_global_offset(abi))
    return const_integer(unit->i32, 0);
  if (is_non_uniform(abi) || unit->options->push_global_offset)
    return launch_value(abi, LAUNCH_GLOBAL_OFFSET, dimension);
  if (!abi->global_offset_id)
    abi->global_offset_id =
        share_spec_constants(unit, RESOURCE(SpecConstantGlobalOffset), DIMENSIONS);
  return build_spec_constant(unit, abi->global_offset_id + dimension, 0);
}

static LLVMValueRef global_id(Abi *abi, unsigned dimension) {
  LLVMValueRef id = read_builtin_dimension(abi->unit, "GlobalInvocationId", dimension);
  if (!has_global_offset(abi))
    return id;
  // A region's offset includes the global offset.
  LLVMValueRef offset = is_non_uniform(abi) ? launch_value(abi, LAUNCH_REGION_OFFSET, dimension)
                                            : global_offset(abi, dimension);
  return LLVMBuildAdd(abi->unit->builder, id, offset, "");
}

static LLVMValueRef local_id(Abi *abi, unsigned dimension) {
  return read_builtin_dimension(abi->unit, "LocalInvocationId", dimension);
}

static LLVMValueRef group_id(Abi *abi, unsigned dimension) {
  LLVMValueRef id = read_builtin_dimension(abi->unit, "WorkgroupId", dimension);
  if (!is_non_uniform(abi))
    return id;
  return LLVMBuildAdd(abi->unit->builder, id,
                      launch_value(abi, LAUNCH_REGION_GROUP_OFFSET, dimension), "");
}

static LLVMValueRef local_size(Abi *abi, unsigned dimension) {
  Unit *unit = abi->unit;
  if (!unit->records.interface.fixed_group_size)
    return build_spec_constant(unit, unit->records.interface.first_spec_id + dimension, 1);
  if (unit->records.interface.kernels.count == 1)
    return const_integer(unit->i32,
                         unit->records.interface.kernels.items->required_size[dimension]);
  return launch_value(abi, LAUNCH_REQUIRED_SIZE, dimension);
}

static LLVMValueRef enqueued_local_size(Abi *abi, unsigned dimension) {
  return is_non_uniform(abi) ? launch_value(abi, LAUNCH_ENQUEUED_LOCAL_SIZE, dimension)
                             : local_size(abi, dimension);
}

static LLVMValueRef num_groups(Abi *abi, unsigned dimension) {
  return is_non_uniform(abi) ? launch_value(abi, LAUNCH_NUM_GROUPS, dimension)
                             : read_builtin_dimension(abi->unit, "NumWorkgroups", dimension);
}

static LLVMValueRef global_size(Abi *abi, unsigned dimension) {
  if (is_non_uniform(abi))
    return launch_value(abi, LAUNCH_GLOBAL_SIZE, dimension);
  LLVMValueRef groups = num_groups(abi, dimension);
  return LLVMBuildMul(abi->unit->builder, groups, local_size(abi, dimension), "");
}

static LLVMValueRef local_linear_id(Abi *abi, unsigned no_dimension) {
  (void)no_dimension;
  return read_builtin(abi->unit, "LocalInvocationIndex", abi->unit->i32);
}

// The one value that may need more than 32 bits.
static LLVMValueRef global_linear_id(Abi *abi, unsigned no_dimension) {
  (void)no_dimension;
  LLVMBuilderRef builder = abi->unit->builder;
  LLVMTypeRef type = abi->unit->size_type;
  LLVMValueRef sum = NULL;
  for (unsigned dimension = DIMENSIONS; dimension--;) {
    LLVMValueRef id = global_id(abi, dimension);
    if (has_global_offset(abi))
      id = LLVMBuildSub(builder, id, global_offset(abi, dimension), "");
    id = LLVMBuildZExt(builder, id, type, "");
    if (sum) {
      LLVMValueRef size = LLVMBuildZExt(builder, global_size(abi, dimension), type, "");
      id = LLVMBuildAdd(builder, LLVMBuildMul(builder, sum, size, ""), id, "");
    }
    sum = id;
  }
  return sum;
}

// Vulkan's SubgroupSize is OpenCL's largest size.
static LLVMValueRef max_sub_group_size(Abi *abi, unsigned no_dimension) {
  (void)no_dimension;
  return read_builtin(abi->unit, "SubgroupSize", abi->unit->i32);
}

static LLVMValueRef sub_group_size(Abi *abi, unsigned no_dimension) {
  (void)no_dimension;
  Unit *unit = abi->unit;
  if (!abi->sub_group_size)
    abi->sub_group_size =
        add_internal_variable(unit, unit->i32, SPACE_PRIVATE, "sub_group_size", NULL);
  return LLVMBuildLoad2(unit->builder, unit->i32, abi->sub_group_size, "");
}

// At the start of a kernel, every work-item of a sub-group is there to be counted.
static LLVMValueRef count_sub_group(Unit *unit) {
  return build_named_call(unit, "__spirv_GroupNonUniformIAdd", unit->i32,
                          ARGUMENTS(const_integer(unit->i32, SpvScopeSubgroup),
                                    const_integer(unit->i32, SpvGroupOperationReduce),
                                    const_integer(unit->i32, 1)));
}

static LLVMValueRef num_sub_groups(Abi *abi, unsigned no_dimension) {
  (void)no_dimension;
  return read_builtin(abi->unit, "NumSubgroups", abi->unit->i32);
}

static LLVMValueRef sub_group_id(Abi *abi, unsigned no_dimension) {
  (void)no_dimension;
  return read_builtin(abi->unit, "SubgroupId", abi->unit->i32);
}

static LLVMValueRef sub_group_local_id(Abi *abi, unsigned no_dimension) {
  (void)no_dimension;
  return read_builtin(abi->unit, "SubgroupLocalInvocationId", abi->unit->i32);
}

static LLVMValueRef enqueued_num_sub_groups(Abi *abi, unsigned no_dimension) {
  LLVMBuilderRef builder = abi->unit->builder;
  LLVMValueRef one = const_integer(abi->unit->i32, 1), items = one;
  if (!is_non_uniform(abi))
    return num_sub_groups(abi, no_dimension);
  for (unsigned dimension = 0; dimension < DIMENSIONS; dimension++)
    items = LLVMBuildMul(builder, items, enqueued_local_size(abi, dimension), "");
  LLVMValueRef last = LLVMBuildSub(builder, items, one, "");
  last = LLVMBuildUDiv(builder, last, max_sub_group_size(abi, no_dimension), "");
  return LLVMBuildAdd(builder, last, one, "");
}

static const Query queries[] = {
    {work_dim, SpvBuiltInWorkDim, false, 0},
    {global_id, SpvBuiltInGlobalInvocationId, true, 0},
    {local_id, SpvBuiltInLocalInvocationId, true, 0},
    {group_id, SpvBuiltInWorkgroupId, true, 0},
    {global_offset, SpvBuiltInGlobalOffset, true, 0},
    {global_size, SpvBuiltInGlobalSize, true, 1},
    {local_size, SpvBuiltInWorkgroupSize, true, 1},
    {enqueued_local_size, SpvBuiltInEnqueuedWorkgroupSize, true, 1},
    {num_groups, SpvBuiltInNumWorkgroups, true, 1},
    {local_linear_id, SpvBuiltInLocalInvocationIndex, false, 0},
    {global_linear_id, SpvBuiltInGlobalLinearId, false, 0},
    {max_sub_group_size, SpvBuiltInSubgroupMaxSize, false, 0},
    {sub_group_size, SpvBuiltInSubgroupSize, false, 0},
    {num_sub_groups, SpvBuiltInNumSubgroups, false, 0},
    {sub_group_id, SpvBuiltInSubgroupId, false, 0},
    {sub_group_local_id, SpvBuiltInSubgroupLocalInvocationId, false, 0},
    {enqueued_num_sub_groups, SpvBuiltInNumEnqueuedSubgroups, false, 0},
};

static const Query *query_for(uint32_t builtin) {
  for (const Query *query = queries; query < queries + COUNT_OF(queries); query++)
    if (query->builtin == builtin)
      return query;
  return NULL;
}

// The query's answer in a dimension, as an integer of `type`.
static LLVMValueRef answer(Abi *abi, const Query *query, uint64_t dimension, LLVMTypeRef type) {
  if (dimension >= DIMENSIONS)
    return const_integer(type, query->beyond);
  return LLVMBuildIntCast2(abi->unit->builder, query->compute(abi, (unsigned)dimension), type,
                           false, "");
}

static LLVMValueRef answer_call(Abi *abi, const Query *query, LLVMValueRef call) {
  LLVMBuilderRef builder = abi->unit->builder;
  LLVMTypeRef type = LLVMTypeOf(call);
  if (!query->has_dimensions)
    return answer(abi, query, 0, type);
  LLVMValueRef dimension = LLVMGetOperand(call, 0);
  if (LLVMIsAConstantInt(dimension))
    return answer(abi, query, LLVMConstIntGetZExtValue(dimension), type);
  LLVMValueRef result = answer(abi, query, DIMENSIONS, type);
  for (unsigned i = 0; i < DIMENSIONS; i++) {
    LLVMValueRef is_this =
        LLVMBuildICmp(builder, LLVMIntEQ, dimension, const_integer(LLVMTypeOf(dimension), i), "");
    result = LLVMBuildSelect(builder, is_this, answer(abi, query, i, type), result, "");
  }
  return result;
}

static bool is_well_typed(const Query *query, LLVMValueRef call) {
  return is_integer(LLVMTypeOf(call)) && LLVMGetNumArgOperands(call) == query->has_dimensions &&
         (!query->has_dimensions || is_integer(LLVMTypeOf(LLVMGetOperand(call, 0))));
}

// Calls are visited in the order of the text, since ids and variables are handed out on first use.
static void lower_calls(Abi *abi, LLVMValueRef function, const Map *query_of) {
  each_block(block, function)
    each_instruction_safe(call, block) {
      const Query *query =
          LLVMIsACallInst(call) ? map_get(query_of, LLVMGetCalledValue(call)) : NULL;
      if (query && is_well_typed(query, call)) {
        build_before(abi->unit, call);
        replace_instruction(call, answer_call(abi, query, call));
      }
    }
}

static void lower_functions(Abi *abi) {
  Unit *unit = abi->unit;
  Map query_of = {0};
  Map callers = {0};
  each_function(function, unit->module) {
    const Callee *callee = callee_of(unit, function);
    const Query *query = callee->form == FORM_WORK_ITEM ? query_for(callee->variable) : NULL;
    if (!query)
      continue;
    map_put(&unit->scratch, &query_of, function, (void *)query);
    each_use(use, function)
      if (LLVMIsAInstruction(LLVMGetUser(use)))
        map_put_number(&unit->scratch, &callers, function_of(LLVMGetUser(use)), true);
  }
  each_function(function, unit->module)
    if (map_get_number(&callers, function))
      lower_calls(abi, function, &query_of);
}

static void lay_out_push_constants(Abi *abi) {
  for (uint32_t which = 0; which < LAUNCH_PUSHED_COUNT; which++)
    if (abi->launch_values[which])
      abi->launch_offsets[which] =
          share_push_constant(abi->unit, RESOURCE(PushConstantGlobalOffset) + which);
}

void lower_work_item_functions(Abi *abi) {
  lower_functions(abi);
  lay_out_push_constants(abi);
}

void copy_launch_values(Abi *abi, const KernelInterface *kernel, LLVMValueRef push_constants) {
  Unit *unit = abi->unit;
  if (abi->sub_group_size)
    LLVMBuildStore(unit->builder, count_sub_group(unit), abi->sub_group_size);
  for (LaunchValue which = 0; which < LAUNCH_COUNT; which++)
    for (unsigned i = 0; abi->launch_values[which] && i < DIMENSIONS; i++) {
      LLVMValueRef value =
          which == LAUNCH_REQUIRED_SIZE
              ? const_integer(unit->i32, kernel->required_size[i])
              : load_from_block(unit, push_constants,
                                abi->launch_offsets[which] + i * sizeof(uint32_t), unit->i32);
      LLVMBuildStore(unit->builder, value, launch_slot(abi, which, i));
    }
}
