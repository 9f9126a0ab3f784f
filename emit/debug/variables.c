// Where local variables are: DebugDeclare for one that lives in memory, DebugValue for the others.
#include "analysis/dominators.h"
#include "emit/debug/dwarf.h"
#include "emit/debug/state.h"

enum { MOST_EXPRESSION_ELEMENTS = 1024, FRAGMENT_ELEMENTS = 3 };

typedef enum Reading {
  READ_AS_IS,
  READ_THROUGH, // the value is the variable's address
  READ_NOTHING, // there is no value, so only the fragment matters
  READING_COUNT
} Reading;

typedef struct Expression {
  const uint64_t *elements;
  unsigned count;
  unsigned fragment; // where the final DW_OP_LLVM_fragment is; otherwise `count`
  bool is_expressible;
  Id ids[READING_COUNT];
} Expression;

static const struct {
  uint64_t dwarf;
  uint32_t spirv;
} operations[] = {
    {DW_OP_deref, DEBUG(Deref)},
    {DW_OP_plus, DEBUG(Plus)},
    {DW_OP_minus, DEBUG(Minus)},
    {DW_OP_plus_uconst, DEBUG(PlusUconst)},
    {DW_OP_swap, DEBUG(Swap)},
    {DW_OP_xderef, DEBUG(Xderef)},
    {DW_OP_stack_value, DEBUG(StackValue)},
    {DW_OP_constu, DEBUG(Constu)},
    {DW_OP_LLVM_fragment, DEBUG(Fragment)},
};

// NULL unless SPIR-V has the operation, and each of its arguments fits in a word.
static const uint32_t *operation_for(const uint64_t *elements) {
  for (unsigned i = 1; i < llvm_operation_size(elements); i++)
    if (elements[i] > UINT32_MAX)
      return NULL;
  for (size_t i = 0; i < COUNT_OF(operations); i++)
    if (operations[i].dwarf == *elements)
      return &operations[i].spirv;
  return NULL;
}

// clang starts with `constu SPACE, swap, xderef` to name an address space, and the optimiser keeps
// that for a variable that has left memory. In SPIR-V the pointer's type says as much.
static void skip_address_space(Expression *expression) {
  enum { LENGTH = 4 };
  const uint64_t *first = expression->elements;
  if (expression->count >= LENGTH && first[0] == DW_OP_constu && first[2] == DW_OP_swap &&
      first[3] == DW_OP_xderef) {
    expression->elements += LENGTH;
    expression->count -= LENGTH;
  }
}

static Expression *expression_of(Emitter *e, LLVMMetadataRef node) {
  Expression *expression = map_get(&e->debug->expressions, node);
  if (expression)
    return expression;
  expression = arena_new(&e->module.arena, Expression);
  map_put(&e->module.arena, &e->debug->expressions, node, expression);
  expression->elements = llvm_expression_elements(node, &expression->count);
  skip_address_space(expression);
  expression->fragment = expression->count;
  expression->is_expressible = expression->count <= MOST_EXPRESSION_ELEMENTS;
  for (unsigned at = 0; at < expression->count;
       at += llvm_operation_size(expression->elements + at))
    if (!operation_for(expression->elements + at))
      expression->is_expressible = false;
    else if (expression->elements[at] == DW_OP_LLVM_fragment)
      expression->fragment = at;
  return expression;
}

static Id write_operation(Emitter *e, const uint64_t *elements) {
  uint32_t operands[FRAGMENT_ELEMENTS] = {debug_number(e, *operation_for(elements))};
  unsigned count = llvm_operation_size(elements);
  for (unsigned i = 1; i < count; i++)
    operands[i] = debug_number(e, (uint32_t)elements[i]);
  return debug_define(e, DEBUG(DebugOperation), (Operands){operands, count});
}

static Id expression_id(Emitter *e, Expression *expression, Reading reading) {
  if (expression->ids[reading])
    return expression->ids[reading];
  Arena *scratch = &e->unit->scratch;
  Indices steps = {0};
  for (unsigned at = 0; reading != READ_NOTHING && at < expression->fragment;
       at += llvm_operation_size(expression->elements + at))
    vec_push(scratch, &steps, write_operation(e, expression->elements + at));
  if (reading == READ_THROUGH)
    vec_push(scratch, &steps, write_operation(e, &(uint64_t){DW_OP_deref}));
  if (expression->fragment < expression->count)
    vec_push(scratch, &steps, write_operation(e, expression->elements + expression->fragment));
  return expression->ids[reading] = debug_define(e, DEBUG(DebugExpression), operands_in(&steps));
}

// Another type could need a capability.
static Id harmless_constant_id(Emitter *e, LLVMValueRef constant) {
  LLVMTypeRef type = LLVMTypeOf(constant);
  bool is_declared = type == e->unit->i32 || LLVMGetTypeKind(type) == LLVMFloatTypeKind ||
                     map_get_number(&e->value_types, type);
  bool is_number = LLVMIsAConstantInt(constant) || LLVMIsAConstantFP(constant) ||
                   LLVMIsAConstantDataVector(constant) ||
                   (is_vector(type) && LLVMIsAConstantAggregateZero(constant));
  return is_declared && is_number ? constant_id(e, constant) : 0;
}

// LLVM lets a record refer to a value that does not dominate it, and SPIR-V does not.
static bool is_available(Emitter *e, LLVMValueRef instruction) {
  LLVMBasicBlockRef home = LLVMGetInstructionParent(instruction);
  if (home == e->body.region->block || LLVMIsAAllocaInst(instruction))
    return true;
  const Cfg *cfg = cfg_of(e->unit, e->body.function);
  uint32_t above = cfg_number(cfg, home);
  uint32_t below = cfg_number(cfg, e->body.region->block);
  return above != NO_BLOCK && below != NO_BLOCK &&
         dominates(dominators_of(e->unit, e->body.function), above, below);
}

// 0 when the value cannot be named here.
static Id available_id(Emitter *e, LLVMValueRef value) {
  if (LLVMIsConstant(value))
    return harmless_constant_id(e, value);
  const Pointer *pointer = map_get(&e->body.pointers, value);
  Id id = pointer ? pointer->id : (Id)map_get_number(&e->body.ids, value);
  return id && (!LLVMIsAInstruction(value) || is_available(e, value)) ? id : 0;
}

// Where pointers are not addresses, lowering has made offsets of them, and laid memory out anew.
static bool keeps_meaning(Emitter *e, LLVMValueRef value, LLVMMetadataRef variable,
                          bool is_address) {
  if (e->unit->target.physical)
    return true;
  if (is_address && !LLVMIsAAllocaInst(value))
    return false;
  return underlying_type(llvm_debug_node(variable).type).kind != NODE_POINTER;
}

// An alloca whose length is specialized is the address of a variable's first element.
static bool is_variable(LLVMValueRef value) {
  return LLVMIsAAllocaInst(value) && LLVMIsAConstant(LLVMGetOperand(value, 0));
}

void debug_record(Emitter *e, const DebugRecord *record) {
  LLVMMetadataRef variable = record->variable;
  Expression *expression = expression_of(e, record->expression);
  bool is_address = record->is_address;
  LLVMValueRef value = record->value;
  Id id = value && expression->is_expressible && keeps_meaning(e, value, variable, is_address)
              ? available_id(e, value)
              : 0;
  uint32_t op = DEBUG(DebugValue);
  Reading reading = READ_AS_IS;
  if (!id) { // which ends what an earlier record said
    id = module_intern(&e->module, SpvOpUndef, type_id(e, e->unit->i32), NO_OPERANDS);
    reading = READ_NOTHING;
  } else if (is_address && (is_variable(value) || LLVMIsAArgument(value))) {
    op = DEBUG(DebugDeclare); // which takes only an OpVariable or an OpFunctionParameter
  } else if (is_address) {
    reading = READ_THROUGH;
  }
  debug_statement(e, op,
                  OPERANDS(debug_node_id(e, variable), id, expression_id(e, expression, reading)));
}
