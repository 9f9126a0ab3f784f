// Gives OpenCL C's cooperative matrices their types. The language has no way to name one, so
// device/include/sprig_matrix.h carries a matrix as a pointer whose address space spells its type.
#include "analysis/matrices.h"
#include "lowering/build/calls.h"
#include "lowering/build/flow.h"
#include "lowering/build/values.h"
#include "lowering/vulkan/passes.h"
#include "utils/llvm/extras.h"

// Where the fields of the address space start. The first is the log2 of a component's bytes.
enum { FLOAT_BIT = 2, USE_BIT = 4, COLUMNS_BIT = 6, ROWS_BIT = 14 };

static bool is_either(LLVMTypeRef type) { return is_carrier(type) || is_matrix(type); }

static unsigned field(LLVMTypeRef carrier, unsigned start, unsigned end) {
  return (LLVMGetPointerAddressSpace(carrier) & ((1U << end) - 1)) >> start;
}

static LLVMTypeRef component_of(const Unit *unit, LLVMTypeRef carrier) {
  unsigned width = 8U << field(carrier, 0, FLOAT_BIT);
  if (!field(carrier, FLOAT_BIT, USE_BIT))
    return LLVMIntTypeInContext(unit->llvm, width);
  if (width == 64)
    return LLVMDoubleTypeInContext(unit->llvm);
  return width == 32 ? LLVMFloatTypeInContext(unit->llvm) : LLVMHalfTypeInContext(unit->llvm);
}

// Any other type stays as it is.
static LLVMTypeRef carried_type(const Unit *unit, LLVMTypeRef type) {
  if (!is_carrier(type))
    return type;
  LLVMTypeRef component = component_of(unit, type);
  unsigned parameters[] = {[MATRIX_SCOPE] = SpvScopeSubgroup,
                           [MATRIX_ROWS] = field(type, ROWS_BIT, CARRIER_BIT),
                           [MATRIX_COLUMNS] = field(type, COLUMNS_BIT, ROWS_BIT),
                           [MATRIX_USE] = field(type, USE_BIT, COLUMNS_BIT)};
  return LLVMTargetExtTypeInContext(unit->llvm, MATRIX_TYPE_NAME, &component, 1, parameters,
                                    MATRIX_PARAMETER_COUNT);
}

static bool touches_matrix(LLVMValueRef instruction) {
  for (int i = LLVMGetNumOperands(instruction); i--;)
    if (is_either(LLVMTypeOf(operand(instruction, (unsigned)i))))
      return true;
  return is_either(LLVMTypeOf(instruction));
}

static bool passes_matrix_on(LLVMValueRef instruction) {
  if (!LLVMIsACallInst(instruction))
    return LLVMIsAPHINode(instruction) || LLVMIsASelectInst(instruction) ||
           LLVMIsAFreezeInst(instruction) || LLVMIsAReturnInst(instruction);
  LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(instruction));
  LLVMTypeRef type = LLVMGetCalledFunctionType(instruction);
  return callee && !LLVMGetIntrinsicID(callee) && type == LLVMGlobalGetValueType(callee) &&
         !LLVMIsFunctionVarArg(type);
}

static Values users_of_matrices(Unit *unit) {
  Values users = {0};
  each_function(function, unit->module)
    each_block(block, function)
      each_instruction(instruction, block)
        if (touches_matrix(instruction))
          vec_push(&unit->scratch, &users, instruction);
  return users;
}

static void retype_signature(Unit *unit, LLVMValueRef old) {
  Types parameters = parameter_types(unit, old);
  vec_each(type, &parameters)
    *type = carried_type(unit, *type);
  LLVMTypeRef result = carried_type(unit, LLVMGetReturnType(LLVMGlobalGetValueType(old)));
  LLVMValueRef function = retype_function(unit, old, result, parameters);
  take_parameters(function, old);
  retire_function(old, function);
}

static void retype_signatures(Unit *unit) {
  Values functions = {0};
  each_function(function, unit->module)
    if (signature_has(function, is_carrier) && !LLVMGetIntrinsicID(function) &&
        !LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)))
      vec_push(&unit->scratch, &functions, function);
  vec_each(function, &functions)
    retype_signature(unit, *function);
}

static void retype_constants(Unit *unit, LLVMValueRef user) {
  for (unsigned i = (unsigned)LLVMGetNumOperands(user); i--;) {
    LLVMValueRef constant = operand(user, i);
    if (!is_carrier(LLVMTypeOf(constant)))
      continue;
    if (!LLVMIsNull(llvm_strip_casts(constant)) && !LLVMIsUndef(constant))
      unit_error(unit, user, "the only constant that a cooperative matrix can be is 0");
    LLVMSetOperand(user, i, LLVMConstNull(carried_type(unit, LLVMTypeOf(constant))));
  }
}

static void rebuild(Unit *unit, LLVMValueRef user) {
  build_before(unit, user);
  if (LLVMIsACallInst(user)) {
    replace_instruction(
        user, build_call_like(unit, user, LLVMGetCalledValue(user), arguments_of(unit, user)));
  } else if (LLVMIsASelectInst(user) && LLVMIsAConstant(operand(user, 0))) {
    replace_instruction(user, operand(user, LLVMIsNull(operand(user, 0)) ? 2 : 1));
  } else if (LLVMIsASelectInst(user)) { // OpSelect does not take a matrix
    Guard guard = open_guard(unit, user, operand(user, 0));
    replace_instruction(user, close_guard(unit, &guard, operand(user, 1), operand(user, 2)));
  }
}

static PassStatus run(Unit *unit) {
  if (!any_signature_has(unit, is_either))
    return PASS_UNCHANGED;
  Values users = users_of_matrices(unit);
  vec_each(user, &users)
    if (!passes_matrix_on(*user)) {
      unit_error(unit, *user,
                 "a cooperative matrix can only be assigned, passed and returned; for an array of "
                 "them, optimise and unroll the loops that index it");
      return PASS_FAILED;
    }
  retype_signatures(unit);
  vec_each(user, &users)
    llvm_set_type(*user, carried_type(unit, LLVMTypeOf(*user)));
  vec_each(user, &users)
    retype_constants(unit, *user);
  vec_each(user, &users)
    rebuild(unit, *user);
  return unit->error ? PASS_FAILED : PASS_CHANGED;
}

const Pass matrix_types_pass = {.name = "matrix-types", .on_module = run};
