// The calls on cooperative matrices whose types an OpenCL module cannot have as they are.
#include "analysis/matrices.h"
#include "import/passes.h"
#include "lowering/build/builtin_calls.h"
#include "lowering/build/values.h"

static bool may_need_other_types(const Unit *unit, const Callee *callee) {
  (void)unit;
  return (callee->op == SpvOpCompositeConstruct || (unsigned)callee->op == OP_MATRIX_LENGTH) &&
         callee->parameter_count == 1;
}

// A matrix may hold i4 or bfloat, which Sprig has no values of. The value that fills it is passed
// in an i16, and emission converts that.
static LLVMValueRef rewrite_fill(Unit *unit, LLVMValueRef call, const Callee *callee) {
  LLVMValueRef value = operand(call, 0);
  if (!is_matrix(LLVMTypeOf(call)) || !is_narrow_component(LLVMTypeOf(value)))
    return NULL;
  return build_named_call(unit, callee->name, LLVMTypeOf(call),
                          ARGUMENTS(build_resize(unit, build_bits(unit, value), 16, false)));
}

// SYCL declares the length as a size_t, but the instruction gives 32 bits. The reader in DPC++
// 2025.3 takes it for 64 all the same, and fails on a conversion. Widening in memory suits both.
static LLVMValueRef rewrite_length(Unit *unit, LLVMValueRef call, const Callee *callee) {
  if (LLVMTypeOf(call) != unit->i64)
    return NULL;
  Place slot = {add_alloca(unit, function_of(call), unit->i64), sizeof(uint64_t), false};
  LLVMSetAlignment(slot.pointer, sizeof(uint64_t));
  build_store(unit, LLVMConstNull(unit->i64), slot);
  build_store(unit, build_named_call(unit, callee->name, unit->i32, ARGUMENTS(operand(call, 0))),
              slot);
  return build_load(unit, unit->i64, slot);
}

static LLVMValueRef rewrite(Unit *unit, LLVMValueRef call, const Callee *callee) {
  return (callee->op == SpvOpCompositeConstruct ? rewrite_fill : rewrite_length)(unit, call,
                                                                                 callee);
}

static PassStatus run(Unit *unit) {
  return rewrite_builtin_calls(unit, may_need_other_types, rewrite);
}

const Pass matrix_calls_pass = {.name = "matrix-calls", .keeps = ASPECT_BLOCKS, .on_module = run};
