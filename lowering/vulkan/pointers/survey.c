// Lists the instructions that deal in pointers, and sums up what callers need to know.
#include "analysis/callee.h"
#include "analysis/cfg.h"
#include "analysis/memory_model.h"
#include "lowering/vulkan/pointers/aggregates.h"
#include "utils/llvm/enumerators.h"

static bool calls_instruction(Unit *unit, LLVMValueRef call, SpvOp op) {
  const Callee *callee = callee_of_call(unit, call);
  return (callee->form == FORM_INSTRUCTION || callee->form == FORM_RECIPE) && callee->op == op &&
         callee->parameter_count;
}

bool is_space_test(Unit *unit, LLVMValueRef call) {
  return calls_instruction(unit, call, SpvOpGenericCastToPtrExplicit) &&
         is_pointer(LLVMTypeOf(call)) && is_pointer(LLVMTypeOf(LLVMGetOperand(call, 0)));
}

static bool is_global_barrier(Unit *unit, LLVMValueRef call) {
  if (!calls_instruction(unit, call, SpvOpControlBarrier) &&
      !calls_instruction(unit, call, SpvOpMemoryBarrier))
    return false;
  LLVMValueRef semantics = LLVMGetOperand(call, LLVMGetNumArgOperands(call) - 1);
  return !LLVMIsAConstantInt(semantics) ||
         LLVMConstIntGetZExtValue(semantics) & SpvMemorySemanticsUniformMemoryMask;
}

static bool survey_call(Pointers *pointers, LLVMValueRef call, InputFunction *input) {
  const InputFunction *callee = map_get(&pointers->input_of, LLVMGetCalledValue(call));
  if (callee) {
    input->per_kernel |= callee->per_kernel;
    input->orders_memory |= callee->orders_memory;
    return true;
  }
  bool has_pointers = holds_pointers(pointers, LLVMTypeOf(call));
  unsigned count = LLVMGetNumArgOperands(call);
  for (unsigned i = 0; i < count; i++)
    has_pointers |= holds_pointers(pointers, LLVMTypeOf(LLVMGetOperand(call, i)));
  input->orders_memory |= is_void(LLVMTypeOf(call)) && is_global_barrier(pointers->unit, call);
  return has_pointers;
}

static bool survey_access(Pointers *pointers, const Item *item, InputFunction *input) {
  LLVMValueRef access = item->value;
  LLVMAtomicOrdering order = item->opcode == LLVMAtomicCmpXchg ? strongest_order_of_compare(access)
                                                               : LLVMGetOrdering(access);
  input->orders_memory |= orders_other_accesses(order);
  input->per_kernel |= holds_pointers(pointers, item->type);
  return space_of(LLVMGetOperand(access, pointer_operand(access))) != SPACE_INPUT;
}

static bool deals_in_pointers(Pointers *pointers, Item *item, InputFunction *input) {
  LLVMValueRef instruction = item->value;
  switch (item->opcode) {
  case LLVMStore:
    item->type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
    return survey_access(pointers, item, input);
  case LLVMLoad:
  case LLVMAtomicRMW:
  case LLVMAtomicCmpXchg:
    return survey_access(pointers, item, input);
  case LLVMFence:
    input->orders_memory = true;
    return false;
  case LLVMCall:
    return survey_call(pointers, instruction, input);
  case LLVMAlloca:
  case LLVMGetElementPtr:
  case LLVMAddrSpaceCast:
    return space_of(instruction) != SPACE_INPUT;
  case LLVMPtrToInt:
  case LLVMPtrToAddr:
  case LLVMIntToPtr:
    return input->per_kernel = true;
  case LLVMInsertValue:
  case LLVMExtractValue: {
    bool holds = holds_pointers(pointers, LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    input->per_kernel |= holds;
    return holds;
  }
  case LLVMRet:
  case LLVMICmp:
    return LLVMGetNumOperands(instruction) &&
           holds_pointers(pointers, LLVMTypeOf(LLVMGetOperand(instruction, 0)));
  case LLVMPHI:
  case LLVMSelect:
  case LLVMFreeze:
  case LLVMBitCast:
    return holds_pointers(pointers, item->type);
  default:
    return false;
  }
}

Items list_items(Pointers *pointers, LLVMValueRef function, InputFunction *summary) {
  Items items = {0};
  const Cfg *cfg = cfg_of(pointers->unit, function);
  for (uint32_t block = 0; block < cfg->count; block++)
    each_instruction(instruction, cfg->blocks[block]) {
      summary->size++;
      Item item = {instruction, LLVMGetInstructionOpcode(instruction),
                   .type = LLVMTypeOf(instruction)};
      if (deals_in_pointers(pointers, &item, summary))
        vec_push(pointers->arena, &items, item);
    }
  return items;
}

// Adds the pointers that `value` is made from, and returns false if it has another source.
static bool follow_returned(Pointers *pointers, InputFunction *input, LLVMValueRef value,
                            Values *pending) {
  if (LLVMIsAConstant(value)) {
    input->returns_null |= LLVMIsNull(value);
    return LLVMIsNull(value) || LLVMIsUndef(value);
  }
  if (LLVMIsAArgument(value)) {
    for (unsigned i = 0; i < 64 && i < LLVMCountParams(input->function); i++)
      if (LLVMGetParam(input->function, i) == value)
        return input->returned_parameters |= UINT64_C(1) << i;
    return false;
  }
  uint64_t followed = UINT64_MAX;
  unsigned count = (unsigned)LLVMGetNumOperands(value);
  if (LLVMIsACallInst(value)) {
    const InputFunction *callee = map_get(&pointers->input_of, LLVMGetCalledValue(value));
    if (!callee || callee->returns_unknown)
      return false;
    input->returns_null |= callee->returns_null;
    followed = callee->returned_parameters;
    count = count - 1 < 64 ? count - 1 : 64;
  } else if (LLVMIsAUnaryInstruction(value) && !LLVMIsAAddrSpaceCastInst(value)) {
    return false;
  }
  for (unsigned i = 0; i < count; i++)
    if (followed >> i % 64 & 1 && is_pointer(LLVMTypeOf(LLVMGetOperand(value, i))))
      vec_push(pointers->arena, pending, LLVMGetOperand(value, i));
  return true;
}

// A function that returns a pointer into its arguments does not make them escape.
static void summarize_result(Pointers *pointers, InputFunction *input) {
  Values pending = {0};
  Map seen = {0};
  vec_each(item, &input->items)
    if (item->opcode == LLVMRet)
      vec_push(pointers->arena, &pending, LLVMGetOperand(item->value, 0));
  while (pending.count && !input->returns_unknown) {
    LLVMValueRef value = vec_pop(&pending);
    if (!map_entry(pointers->arena, &seen, (uintptr_t)value)->number++)
      input->returns_unknown = !follow_returned(pointers, input, value, &pending);
  }
  input->per_kernel |= input->returns_unknown;
}

static bool names_local_memory(const Item *item) {
  for (int i = LLVMGetNumOperands(item->value); i--;) {
    LLVMValueRef operand = LLVMGetOperand(item->value, (unsigned)i);
    if (LLVMIsAGlobalVariable(operand) && space_of(operand) == SPACE_LOCAL)
      return true;
  }
  return false;
}

InputFunction *survey_function(Pointers *pointers, LLVMValueRef function) {
  InputFunction *input = arena_new(pointers->arena, InputFunction);
  const InputFunction blank = {function, .per_kernel = is_kernel(function)};
  *input = blank;
  input->items = list_items(pointers, function, input);
  if (shorten_round_trips(pointers->unit, &input->items)) {
    *input = blank;
    input->items = list_items(pointers, function, input);
  }
  for (uint32_t i = 0; i < input->items.count && !input->per_kernel; i++)
    input->per_kernel = names_local_memory(&input->items.items[i]);
  if (is_pointer(LLVMGetReturnType(LLVMGlobalGetValueType(function))))
    summarize_result(pointers, input);
  map_put(pointers->arena, &pointers->input_of, function, input);
  return input;
}
