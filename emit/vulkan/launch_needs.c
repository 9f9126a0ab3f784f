// What a kernel needs of its launch and only the finished code shows: local memory and sub-groups.
#include "emit/vulkan/vulkan.h"

#include <sys/param.h>

// MaximallyReconvergesKHR, which older SPIRV-Headers lack.
#define MODE_MAXIMALLY_RECONVERGES ((SpvExecutionMode)6023)

static bool is_sub_group_variable(LLVMValueRef variable) {
  const GrammarEntry *builtin = builtin_variable_of(variable);
  return builtin && builtin->value > SpvBuiltInLocalInvocationIndex;
}

// As VkSubgroupFeatureFlags, whose bits are in the order of these capabilities. A driver checks
// capabilities for the whole module, so they are not narrowed to a kernel.
static uint32_t sub_group_operations(const Module *module) {
  enum { ROTATE_BIT = 0x200 };
  uint32_t operations = 0;
  vec_each(capability, &module->capabilities)
    if (*capability >= SpvCapabilityGroupNonUniform &&
        *capability <= SpvCapabilityGroupNonUniformQuad)
      operations |= 1U | 1U << (*capability - SpvCapabilityGroupNonUniform);
    else if (*capability == SpvCapabilityGroupNonUniformRotateKHR)
      operations |= 1U | ROTATE_BIT;
  return operations;
}

// The functions that call an operation of a sub-group themselves.
static Map sub_group_callers(Emitter *e) {
  Unit *unit = e->unit;
  Map callers = {0};
  if (!sub_group_operations(&e->module))
    return callers;
  each_function(function, unit->module) {
    const Callee *callee = callee_of(unit, function);
    const char *name = grammar_by_value(&grammar_instructions, callee->op)->name;
    if (starts_with(name, "Group") || starts_with(name, "CooperativeMatrix"))
      each_use(use, function)
        map_put_number(&e->module.arena, &callers, function_of(LLVMGetUser(use)), true);
  }
  return callers;
}

enum { USES_SUB_GROUPS = 1 }; // a fact; each of the others has a local variable

static void find_needs(Reach *reach, LLVMValueRef global, void *callers) {
  if (space_of(global) == SPACE_LOCAL)
    add_reached_fact(reach, (uintptr_t)global, global);
  else if (map_get_number(callers, global) ||
           (space_of(global) == SPACE_INPUT && is_sub_group_variable(global)))
    add_reached_fact(reach, USES_SUB_GROUPS, NULL);
}

const Reach *gather_launch_needs(Emitter *e) {
  Map callers = sub_group_callers(e);
  return gather_facts(e->unit, &e->module.arena, find_needs, &callers);
}

// A driver may add padding between the variables (Vulkan, "Workgroup").
static uint32_t static_local_size(Unit *unit, Facts reached) {
  uint64_t size = 0;
  vec_each(fact, &reached)
    if (fact->key != USES_SUB_GROUPS) // one that the host sizes has a length of zero here
      size += size_of(unit, LLVMGlobalGetValueType(fact->detail));
  return (uint32_t)MIN(size, UINT32_MAX);
}

// Without one of these modes, work-items that diverge need not reconverge at the merge block unless
// the whole work-group came there together (SPIR-V, "Uniform Control Flow").
static void ask_to_reconverge(Emitter *e, LLVMValueRef kernel) {
  const Target *target = &e->unit->target;
  if (target_has(target, FEATURE_MAXIMAL_RECONVERGENCE)) {
    require_device_feature(&e->module, FEATURE_MAXIMAL_RECONVERGENCE);
    add_execution_mode(e, kernel, MODE_MAXIMALLY_RECONVERGES, NO_OPERANDS);
  } else if (target_has(target, FEATURE_UNIFORM_CONTROL_FLOW)) {
    require_device_feature(&e->module, FEATURE_UNIFORM_CONTROL_FLOW);
    add_execution_mode(e, kernel, SpvExecutionModeSubgroupUniformControlFlowKHR, NO_OPERANDS);
  }
}

static bool uses_sub_groups(Facts reached) {
  vec_each(fact, &reached)
    if (fact->key == USES_SUB_GROUPS)
      return true;
  return false;
}

void add_launch_needs(Emitter *e, KernelInterface *kernel, LLVMValueRef function,
                      const Reach *needs) {
  Unit *unit = e->unit;
  Facts reached = facts_from(needs, &unit->scratch, function);
  uint32_t local_size = static_local_size(unit, reached);
  if (local_size)
    add_launch_need(unit, kernel, (Resource){RESOURCE_LOCAL_MEMORY, .size = local_size});
  if (!uses_sub_groups(reached))
    return;
  add_launch_need(unit, kernel,
                  (Resource){RESOURCE_SUB_GROUPS, .size = kernel->required_sub_group_size,
                             .number = sub_group_operations(&e->module)});
  ask_to_reconverge(e, function);
}
