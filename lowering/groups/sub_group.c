#include "lowering/groups/sub_group.h"

#include "lowering/build/builtin_calls.h"
#include "lowering/build/calls.h"
#include "lowering/build/values.h"

LLVMValueRef build_sub_group_size(Unit *unit) {
  return build_named_call(unit, "__spirv_BuiltInSubgroupMaxSize", unit->i32, NULL, 0);
}

LLVMValueRef build_sub_group_index(Unit *unit) {
  return build_named_call(unit, "__spirv_BuiltInSubgroupLocalInvocationId", unit->i32, NULL, 0);
}

LLVMValueRef build_from_word(Unit *unit, LLVMValueRef word, LLVMTypeRef type, bool saturates) {
  if (saturates) {
    LLVMValueRef least = build_resize(unit, const_smallest(unit, type, true), 32, true);
    LLVMValueRef most = build_resize(unit, const_largest(unit, type, true), 32, true);
    word = build_binary(unit, "llvm.smin", build_binary(unit, "llvm.smax", word, least), most);
  }
  return build_resize(unit, word, width_of(unit, type), false);
}

// SPV_INTEL_subgroups.

static bool is_intel_shuffle(const Unit *unit, const Callee *callee) {
  (void)unit;
  return callee->op >= SpvOpSubgroupShuffleINTEL && callee->op <= SpvOpSubgroupShuffleXorINTEL;
}

LLVMValueRef build_shuffle_from(Unit *unit, LLVMValueRef value, LLVMValueRef source) {
  return build_named_call(unit, "__spirv_GroupNonUniformShuffle", LLVMTypeOf(value),
                          ARGUMENTS(const_integer(unit->i32, SpvScopeSubgroup), value, source));
}

static bool is_well_formed(LLVMValueRef call, unsigned value_count) {
  LLVMTypeRef type = LLVMTypeOf(call);
  return LLVMGetNumArgOperands(call) == value_count + 1 &&
         (is_integer(scalar_of(type)) || is_float(scalar_of(type))) &&
         LLVMTypeOf(operand(call, 0)) == type &&
         LLVMTypeOf(operand(call, value_count - 1)) == type &&
         is_integer(LLVMTypeOf(operand(call, value_count)));
}

// Down takes (current, next) and up (previous, current). The other value stands for the sub-group
// that an index beyond this one's end falls in.
static LLVMValueRef lower_intel_shuffle(Unit *unit, LLVMValueRef call, const Callee *callee) {
  bool is_up = callee->op == SpvOpSubgroupShuffleUpINTEL;
  unsigned value_count = 1 + (is_up || callee->op == SpvOpSubgroupShuffleDownINTEL);
  if (!is_well_formed(call, value_count)) {
    unit_error(unit, call, "Vulkan has no %s with these arguments", callee->name);
    return NULL;
  }
  LLVMValueRef index = build_resize(unit, operand(call, value_count), 32, false);
  if (callee->op != SpvOpSubgroupShuffleINTEL) {
    LLVMOpcode step = is_up ? LLVMSub : LLVMAdd;
    index = build_op(unit, value_count == 1 ? LLVMXor : step, build_sub_group_index(unit), index);
  }
  if (value_count == 1)
    return build_shuffle_from(unit, operand(call, 0), index);
  LLVMValueRef size = build_sub_group_size(unit);
  LLVMValueRef source = build_op(unit, LLVMAnd, index, build_op_by(unit, LLVMSub, size, 1));
  LLVMValueRef current = build_shuffle_from(unit, operand(call, is_up), source);
  LLVMValueRef other = build_shuffle_from(unit, operand(call, !is_up), source);
  return build_select(unit, build_icmp(unit, LLVMIntULT, index, size), current, other);
}

// Narrow integers are widened to 32 bits, which every device supports. Long vectors are split.

static bool is_non_uniform(const Unit *unit, const Callee *callee) {
  (void)unit;
  return callee->op >= SpvOpGroupNonUniformElect && callee->op <= SpvOpGroupNonUniformQuadSwap &&
         callee->op != SpvOpGroupNonUniformBroadcast; // collectives.c lowers it
}

static bool is_narrow(const Unit *unit, LLVMTypeRef type) {
  return is_integer(scalar_of(type)) && width_of(unit, type) > 1 && width_of(unit, type) < 32;
}

static LLVMValueRef call_on_words(Unit *unit, LLVMValueRef call, const Callee *callee,
                                  Values arguments, LLVMTypeRef result) {
  bool is_signed = callee->op == SpvOpGroupNonUniformSMin || callee->op == SpvOpGroupNonUniformSMax;
  vec_each(argument, &arguments)
    if (is_narrow(unit, LLVMTypeOf(*argument)))
      *argument = build_resize(unit, *argument, 32, is_signed);
  bool widens = is_narrow(unit, result);
  LLVMValueRef value = build_named_call(unit, name_of(LLVMGetCalledValue(call)),
                                        widens ? integers_like(unit, 32, result) : result,
                                        arguments.items, arguments.count);
  return widens ? build_from_word(unit, value, result, is_signed) : value;
}

static LLVMValueRef call_on_lanes(Unit *unit, LLVMValueRef call, const Callee *callee,
                                  unsigned position) {
  LLVMValueRef vector = operand(call, position), result = NULL;
  LLVMTypeRef type = LLVMTypeOf(call);
  for (unsigned lane = 0; lane < lanes_of(LLVMTypeOf(vector)); lane++) {
    Values arguments = arguments_of(unit, call);
    arguments.items[position] = build_lane(unit, vector, lane);
    LLVMValueRef part = call_on_words(unit, call, callee, arguments, scalar_of(type));
    if (is_vector(type))
      result = build_with_lane(unit, lane ? result : LLVMGetPoison(type), lane, part);
    else
      result = lane ? build_op(unit, LLVMAnd, result, part) : part;
  }
  return result;
}

static LLVMValueRef lower_types(Unit *unit, LLVMValueRef call, const Callee *callee) {
  LLVMTypeRef result = LLVMTypeOf(call);
  bool is_vote = callee->op == SpvOpGroupNonUniformAllEqual && is_integer(result);
  bool has_narrow = false;
  for (unsigned i = 0; i < callee->parameter_count; i++) {
    LLVMTypeRef type = LLVMTypeOf(operand(call, i));
    if (lanes_of(type) > unit->target.max_lanes && (type == result || is_vote))
      return call_on_lanes(unit, call, callee, i);
    has_narrow |= is_narrow(unit, type);
  }
  return has_narrow ? call_on_words(unit, call, callee, arguments_of(unit, call), result) : NULL;
}

PassStatus lower_sub_group_instructions(Unit *unit) {
  PassStatus shuffles = rewrite_builtin_calls(unit, is_intel_shuffle, lower_intel_shuffle);
  if (shuffles == PASS_FAILED)
    return shuffles;
  PassStatus types = rewrite_builtin_calls(unit, is_non_uniform, lower_types);
  return types == PASS_UNCHANGED ? shuffles : types;
}
