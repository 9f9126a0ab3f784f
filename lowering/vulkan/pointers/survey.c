// Lists the instructions that deal in pointers, and sums up what callers need to know.
#include "analysis/callee.h"
#include "analysis/cfg.h"
#include "analysis/memory_model.h"
#include "lowering/vulkan/pointers/aggregates.h"

unsigned pointer_operand(LLVMValueRef access) { return LLVMIsAStoreInst(access) ? 1 : 0; }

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

static bool survey_call(Pointers *pointers, LLVMValueRef call, Body *body) {
  const Body *callee = map_get(&pointers->body_of, LLVMGetCalledValue(call));
  if (callee) {
    body->per_kernel |= callee->per_kernel;
    body->orders_memory |= callee->orders_memory;
    return true;
  }
  bool has_pointers = holds_pointers(pointers, LLVMTypeOf(call));
  unsigned count = LLVMGetNumArgOperands(call);
  for (unsigned i = 0; i < count; i++)
    has_pointers |= holds_pointers(pointers, LLVMTypeOf(LLVMGetOperand(call, i)));
  body->orders_memory |= is_void(LLVMTypeOf(call)) && is_global_barrier(pointers->unit, call);
  return has_pointers;
}

static bool survey_access(Pointers *pointers, const Item *item, Body *body) {
  LLVMValueRef access = item->value;
  LLVMAtomicOrdering order = item->opcode == LLVMAtomicCmpXchg ? strongest_order_of_compare(access)
                                                               : LLVMGetOrdering(access);
  body->orders_memory |= order > LLVMAtomicOrderingMonotonic;
  body->per_kernel |= holds_pointers(pointers, item->type);
  return space_of(LLVMGetOperand(access, pointer_operand(access))) != SPACE_INPUT;
}

static bool deals_in_pointers(Pointers *pointers, Item *item, Body *body) {
  LLVMValueRef instruction = item->value;
  switch (item->opcode) {
  case LLVMStore:
    item->type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
    return survey_access(pointers, item, body);
  case LLVMLoad:
  case LLVMAtomicRMW:
  case LLVMAtomicCmpXchg:
    return survey_access(pointers, item, body);
  case LLVMFence:
    body->orders_memory = true;
    return false;
  case LLVMCall:
    return survey_call(pointers, instruction, body);
  case LLVMAlloca:
  case LLVMGetElementPtr:
  case LLVMAddrSpaceCast:
    return space_of(instruction) != SPACE_INPUT;
  case LLVMPtrToInt:
  case LLVMPtrToAddr:
  case LLVMIntToPtr:
    return body->per_kernel = true;
  case LLVMInsertValue:
  case LLVMExtractValue: {
    bool holds = holds_pointers(pointers, LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    body->per_kernel |= holds;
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

Items list_items(Pointers *pointers, LLVMValueRef function, Body *summary) {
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
static bool follow_returned(Pointers *pointers, Body *body, LLVMValueRef value, Values *pending) {
  if (LLVMIsAConstant(value)) {
    body->returns_null |= LLVMIsNull(value);
    return LLVMIsNull(value) || LLVMIsUndef(value);
  }
  if (LLVMIsAArgument(value)) {
    for (unsigned i = 0; i < 64 && i < LLVMCountParams(body->function); i++)
      if (LLVMGetParam(body->function, i) == value)
        return body->returned_parameters |= UINT64_C(1) << i;
    return false;
  }
  uint64_t followed = UINT64_MAX;
  unsigned count = (unsigned)LLVMGetNumOperands(value);
  if (LLVMIsACallInst(value)) {
    const Body *callee = map_get(&pointers->body_of, LLVMGetCalledValue(value));
    if (!callee || callee->returns_unknown)
      return false;
    body->returns_null |= callee->returns_null;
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
static void summarize_result(Pointers *pointers, Body *body) {
  Values pending = {0};
  Map seen = {0};
  vec_each(item, &body->items)
    if (item->opcode == LLVMRet)
      vec_push(pointers->arena, &pending, LLVMGetOperand(item->value, 0));
  while (pending.count && !body->returns_unknown) {
    LLVMValueRef value = vec_pop(&pending);
    if (!map_entry(pointers->arena, &seen, (uintptr_t)value)->number++)
      body->returns_unknown = !follow_returned(pointers, body, value, &pending);
  }
  body->per_kernel |= body->returns_unknown;
}

static bool names_local_memory(const Item *item) {
  for (int i = LLVMGetNumOperands(item->value); i--;) {
    LLVMValueRef operand = LLVMGetOperand(item->value, (unsigned)i);
    if (LLVMIsAGlobalVariable(operand) && space_of(operand) == SPACE_LOCAL)
      return true;
  }
  return false;
}

Body *survey_body(Pointers *pointers, LLVMValueRef function) {
  Body *body = arena_new(pointers->arena, Body);
  body->function = function;
  body->per_kernel = is_kernel(function);
  body->items = list_items(pointers, function, body);
  for (uint32_t i = 0; i < body->items.count && !body->per_kernel; i++)
    body->per_kernel = names_local_memory(&body->items.items[i]);
  if (is_pointer(LLVMGetReturnType(LLVMGlobalGetValueType(function))))
    summarize_result(pointers, body);
  map_put(pointers->arena, &pointers->body_of, function, body);
  return body;
}
