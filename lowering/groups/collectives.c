// Reductions, scans, votes and broadcasts. Only OpenCL has the instructions of the Groups
// capability: in a sub-group they become the matching GroupNonUniform instruction, and in a
// work-group calls of work_group.c's functions.
#include "analysis/builtin_operands.h"
#include "lowering/build/builtin_calls.h"
#include "lowering/build/values.h"
#include "lowering/groups/passes.h"
#include "lowering/groups/sub_group.h"
#include "lowering/groups/work_group.h"

#define COMBINER(op, sub_group, opcode, intrinsic, identity)                                       \
  {SpvOpGroup##op, "__spirv_GroupNonUniform" #sub_group, opcode, intrinsic, IDENTITY_##identity}

// In the order of the GroupNonUniform instructions. A truth is combined as the integer 0 or 1.
static const Combiner combiners[] = {
    COMBINER(IAdd, IAdd, LLVMAdd, NULL, ZERO),
    COMBINER(FAdd, FAdd, LLVMFAdd, NULL, ZERO),
    COMBINER(IMulKHR, IMul, LLVMMul, NULL, ONE),
    COMBINER(FMulKHR, FMul, LLVMFMul, NULL, ONE),
    COMBINER(SMin, SMin, 0, "llvm.smin", MAX),
    COMBINER(UMin, UMin, 0, "llvm.umin", UNSIGNED_MAX),
    COMBINER(FMin, FMin, 0, "llvm.minnum", MAX),
    COMBINER(SMax, SMax, 0, "llvm.smax", MIN),
    COMBINER(UMax, UMax, 0, "llvm.umax", ZERO),
    COMBINER(FMax, FMax, 0, "llvm.maxnum", MIN),
    COMBINER(BitwiseAndKHR, BitwiseAnd, LLVMAnd, NULL, UNSIGNED_MAX),
    COMBINER(BitwiseOrKHR, BitwiseOr, LLVMOr, NULL, ZERO),
    COMBINER(BitwiseXorKHR, BitwiseXor, LLVMXor, NULL, ZERO),
    COMBINER(LogicalAndKHR, BitwiseAnd, LLVMAnd, NULL, ONE),
    COMBINER(LogicalOrKHR, BitwiseOr, LLVMOr, NULL, ZERO),
    COMBINER(LogicalXorKHR, BitwiseXor, LLVMXor, NULL, ZERO),
    COMBINER(All, BitwiseAnd, LLVMAnd, NULL, ONE),
    COMBINER(Any, BitwiseOr, LLVMOr, NULL, ZERO),
};

typedef struct Collective {
  Unit *unit;
  LLVMValueRef call;
  SpvOp op;
  const Combiner *combiner; // NULL for a broadcast or a rotation
  SpvScope scope;
  SpvGroupOperation operation;
  unsigned value; // the argument's position; the source's id or the distance follows it
} Collective;

const Combiner *combiner_for(uint32_t op) {
  for (size_t i = 0; i < COUNT_OF(combiners); i++)
    if (combiners[i].op == op)
      return &combiners[i];
  return NULL;
}

const Combiner *non_uniform_combiner(uint32_t op) {
  bool combines = op >= SpvOpGroupNonUniformIAdd && op <= SpvOpGroupNonUniformLogicalXor;
  return combines ? &combiners[op - SpvOpGroupNonUniformIAdd] : NULL;
}

bool combines_floats(const Combiner *combiner) { return strstr(combiner->sub_group, "UniformF"); }

static bool is_vote(SpvOp op) { return op == SpvOpGroupAll || op == SpvOpGroupAny; }

static bool is_collective(const Unit *unit, const Callee *callee) {
  (void)unit;
  return combiner_for(callee->op) || callee->op == SpvOpGroupBroadcast ||
         callee->op == SpvOpGroupNonUniformBroadcast || callee->op == SpvOpGroupNonUniformRotateKHR;
}

static bool is_well_formed(const Collective *c) {
  unsigned count = LLVMGetNumArgOperands(c->call);
  bool has_scope = c->scope == SpvScopeSubgroup ||
                   (c->scope == SpvScopeWorkgroup && (c->combiner || c->op == SpvOpGroupBroadcast));
  if (!has_scope || c->operation > SpvGroupOperationExclusiveScan ||
      count < c->value + 1 + !c->combiner)
    return false;
  for (unsigned i = c->value + 1; i < count; i++)
    if (!is_integer(scalar_of(LLVMTypeOf(operand(c->call, i)))))
      return false;
  LLVMTypeRef type = LLVMTypeOf(operand(c->call, c->value)), scalar = scalar_of(type);
  if (!c->combiner)
    return type == LLVMTypeOf(c->call) && (is_integer(scalar) || is_float(scalar));
  return (type == LLVMTypeOf(c->call) || (is_vote(c->op) && is_integer(LLVMTypeOf(c->call)))) &&
         (combines_floats(c->combiner) ? is_float(scalar) : is_integer(scalar));
}

static LLVMValueRef combine(const Collective *c, LLVMValueRef value) {
  Unit *unit = c->unit;
  if (c->scope == SpvScopeWorkgroup)
    return build_work_group_scan(unit, c->combiner, c->operation, value);
  return build_named_call(unit, c->combiner->sub_group, LLVMTypeOf(value),
                          ARGUMENTS(const_integer(unit->i32, SpvScopeSubgroup),
                                    const_integer(unit->i32, c->operation), value));
}

static LLVMValueRef word_argument(const Collective *c, unsigned after_value) {
  return build_resize(c->unit, operand(c->call, c->value + after_value), 32, false);
}

// The local id comes as arguments or as a vector, and Vulkan's linear index has OpenCL's order.
static LLVMValueRef source_index(const Collective *c) {
  Unit *unit = c->unit;
  LLVMValueRef first = word_argument(c, 1), index = const_integer(unit->i32, 0);
  bool is_packed = is_vector(LLVMTypeOf(first));
  unsigned count =
      is_packed ? lanes_of(LLVMTypeOf(first)) : LLVMGetNumArgOperands(c->call) - c->value - 1;
  for (unsigned i = 0; i < count; i++) {
    LLVMValueRef id = is_packed ? build_lane(unit, first, i) : word_argument(c, 1 + i);
    if (i)
      id = build_op(unit, LLVMMul, id, build_group_size(unit, i));
    index = build_op(unit, LLVMAdd, index, id);
  }
  return index;
}

// SPV_KHR_subgroup_rotate: the rotation is within a cluster, or else the largest sub-group.
static LLVMValueRef rotated_source(const Collective *c) {
  Unit *unit = c->unit;
  LLVMValueRef size = LLVMGetNumArgOperands(c->call) > c->value + 2 ? word_argument(c, 2)
                                                                    : build_sub_group_size(unit);
  LLVMValueRef own = build_sub_group_index(unit);
  LLVMValueRef within = build_op(unit, LLVMAnd, build_op(unit, LLVMAdd, own, word_argument(c, 1)),
                                 build_op_by(unit, LLVMSub, size, 1));
  return build_op(unit, LLVMOr, within, build_op(unit, LLVMAnd, own, build_negation(unit, size)));
}

static LLVMValueRef move(const Collective *c, LLVMValueRef value) {
  Unit *unit = c->unit;
  LLVMValueRef source =
      c->op == SpvOpGroupNonUniformRotateKHR ? rotated_source(c) : source_index(c);
  if (c->scope == SpvScopeWorkgroup)
    return build_work_group_broadcast(unit, value, source);
  // Before SPIR-V 1.5, and without an optional feature after it, a broadcast takes only a constant.
  return build_named_call(unit,
                          LLVMIsAConstantInt(source) ? "__spirv_GroupNonUniformBroadcast"
                                                     : "__spirv_GroupNonUniformShuffle",
                          LLVMTypeOf(value),
                          ARGUMENTS(const_integer(unit->i32, SpvScopeSubgroup), value, source));
}

// Narrow integers are widened to 32 bits, which every device supports.
static LLVMValueRef lower_scalar(const Collective *c, LLVMValueRef value, LLVMTypeRef result) {
  Unit *unit = c->unit;
  bool is_logical = is_vote(c->op) || (c->op >= SpvOpGroupLogicalAndKHR && c->combiner);
  bool is_narrow = is_integer(result) && width_of(unit, result) < 32;
  bool is_signed = c->op == SpvOpGroupSMin || c->op == SpvOpGroupSMax;
  if (is_logical)
    value = build_icmp_to(unit, LLVMIntNE, value, 0);
  if (is_logical || is_narrow)
    value = build_resize(unit, value, 32, is_signed);
  value = c->combiner ? combine(c, value) : move(c, value);
  if (is_logical)
    value = build_op_by(unit, LLVMAnd, value, 1);
  return is_integer(result) ? build_from_word(unit, value, result, is_narrow && is_signed) : value;
}

static LLVMValueRef rewrite(Unit *unit, LLVMValueRef call, const Callee *callee) {
  Collective c = {.unit = unit,
                  .call = call,
                  .op = callee->op,
                  .combiner = combiner_for(callee->op),
                  .scope = execution_scope(call, callee),
                  .operation = group_operation_of(call, callee),
                  .value = callee->first_value};
  if (unit->target.api == API_OPENCL && (c.scope != SpvScopeWorkgroup || !is_well_formed(&c)))
    return NULL;
  if (!is_well_formed(&c)) {
    unit_error(unit, call, "Vulkan has no %s with this scope and these arguments", callee->name);
    return NULL;
  }
  LLVMValueRef value = operand(call, c.value);
  LLVMTypeRef type = LLVMTypeOf(call);
  if (!is_vector(type))
    return lower_scalar(&c, value, type);
  LLVMValueRef result = LLVMGetPoison(type);
  for (unsigned lane = 0; lane < lanes_of(type); lane++)
    result = build_with_lane(unit, result, lane,
                             lower_scalar(&c, build_lane(unit, value, lane), scalar_of(type)));
  return result;
}

static PassStatus run(Unit *unit) {
  if (has_work_group_instructions(unit))
    return PASS_UNCHANGED;
  bool changed = !unit->target.physical && lower_sub_group_instructions(unit) == PASS_CHANGED;
  if (!unit->error)
    changed |= rewrite_builtin_calls(unit, is_collective, rewrite) == PASS_CHANGED;
  return changed_if(changed);
}

const Pass collectives_pass = {.name = "collectives", .on_module = run};
