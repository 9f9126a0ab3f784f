// A builtin variable may come as a global, __spirv_BuiltIn<Name>, which is loaded through any casts
// and offsets. This turns each load into calls of the function of that name, the other spelling.
#include "analysis/callee.h"
#include "import/passes.h"
#include "lowering/build/values.h"
#include "typeinfer/offset.h"
#include "utils/llvm/extras.h"

typedef struct Variable {
  LLVMValueRef global;
  const char *name;
  LLVMTypeRef element;
  bool has_lanes;
} Variable;

static bool is_derived_pointer(LLVMValueRef value) {
  LLVMOpcode opcode =
      LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
  return (opcode == LLVMGetElementPtr || opcode == LLVMAddrSpaceCast || opcode == LLVMBitCast) &&
         is_pointer(LLVMTypeOf(value));
}

// The builtin variable that `pointer` is derived from, if any.
static LLVMValueRef variable_behind(LLVMValueRef pointer) {
  for (int steps = 0; steps < 16 && is_derived_pointer(pointer); steps++)
    pointer = operand(pointer, 0);
  return LLVMIsAGlobalVariable(pointer) && builtin_variable_of(pointer) ? pointer : NULL;
}

static LLVMValueRef build_first_lane(Unit *unit, const Variable *variable, LLVMValueRef pointer) {
  LLVMValueRef bytes = const_integer(unit->i32, 0);
  for (Offset offset = {0}; pointer != variable->global; pointer = operand(pointer, 0)) {
    if (LLVMGetNumOperands(pointer) == 1)
      continue;
    offset_of(unit, &unit->scratch, pointer, &offset);
    bytes = build_op_by(unit, LLVMAdd, bytes, (int32_t)offset.constant);
    vec_each(term, &offset.terms)
      bytes = build_op(unit, LLVMAdd, bytes,
                       build_op_by(unit, LLVMMul, build_resize(unit, term->index, 32, true),
                                   (int32_t)term->scale));
  }
  return build_op_by(unit, LLVMUDiv, bytes, (int64_t)size_of(unit, variable->element));
}

static LLVMValueRef build_read(Unit *unit, const Variable *variable, LLVMValueRef load) {
  LLVMTypeRef type = LLVMTypeOf(load);
  if (!variable->has_lanes)
    return build_resize(unit, build_named_call(unit, variable->name, variable->element, NULL, 0),
                        width_of(unit, type), false);
  LLVMValueRef first = build_first_lane(unit, variable, operand(load, 0)),
               value = LLVMGetPoison(type);
  for (unsigned i = 0; i < lanes_of(type); i++) {
    LLVMValueRef lane = build_named_call(unit, variable->name, variable->element,
                                         ARGUMENTS(build_op_by(unit, LLVMAdd, first, i)));
    value = is_vector(type) ? build_with_lane(unit, value, i, lane)
                            : build_resize(unit, lane, width_of(unit, type), false);
  }
  return value;
}

// Whole elements, or the low part of one.
static bool is_plain_read(Unit *unit, const Variable *variable, LLVMTypeRef type) {
  if (!is_integer(variable->element) || !is_integer(scalar_of(type)))
    return false;
  return is_vector(type) ? variable->has_lanes && scalar_of(type) == variable->element
                         : width_of(unit, type) <= width_of(unit, variable->element);
}

static void rewrite_load(Unit *unit, LLVMValueRef load, LLVMValueRef global) {
  LLVMTypeRef type = LLVMGlobalGetValueType(global);
  bool has_lanes = is_vector(type) || is_array(type);
  // The global has the plain name, so the function takes a mangled one.
  Variable variable = {global,
                       arena_printf(&unit->scratch, "_Z%zu%s%s", strlen(name_of(global)),
                                    name_of(global), has_lanes ? "i" : "v"),
                       has_lanes ? LLVMGetElementType(type) : type, has_lanes};
  if (!is_plain_read(unit, &variable, LLVMTypeOf(load)))
    return;
  build_before(unit, load);
  LLVMValueRef address = operand(load, 0);
  replace_instruction(load, build_read(unit, &variable, load));
  while (LLVMIsAInstruction(address) && !LLVMGetFirstUse(address)) {
    LLVMValueRef base = operand(address, 0);
    LLVMInstructionEraseFromParent(address);
    address = base;
  }
}

static PassStatus run(Unit *unit) {
  Values globals = {0};
  each_global(global, unit->module)
    if (builtin_variable_of(global))
      vec_push(&unit->scratch, &globals, global);
  if (!globals.count)
    return PASS_UNCHANGED;
  Values loads = {0};
  each_function(function, unit->module)
    each_block(block, function)
      each_instruction(load, block)
        if (LLVMIsALoadInst(load) && variable_behind(operand(load, 0)))
          vec_push(&unit->scratch, &loads, load);
  vec_each(load, &loads)
    rewrite_load(unit, *load, variable_behind(operand(*load, 0)));
  vec_each(global, &globals)
    if (!llvm_erase_if_unused(*global))
      unit_error(unit, *global,
                 "a builtin variable can only be loaded, an element or a vector at a time");
  return PASS_CHANGED;
}

const Pass builtin_variables_pass = {
    .name = "builtin-variables", .keeps = ASPECT_BLOCKS, .on_module = run};
