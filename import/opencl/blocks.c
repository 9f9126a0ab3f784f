// Device-side enqueue. clang calls runtime functions that take a block, and an ndrange_t that other
// functions fill in; this writes both as the SPIR-V instructions that they stand for.
#include "import/passes.h"
#include "lowering/build/builtin_calls.h"
#include "lowering/build/values.h"

static LLVMValueRef ndrange_sizes(Unit *unit, LLVMValueRef call, unsigned index, LLVMTypeRef type) {
  LLVMValueRef sizes =
      index && index < LLVMGetNumArgOperands(call) ? operand(call, index) : LLVMConstNull(type);
  return is_pointer(LLVMTypeOf(sizes)) ? LLVMBuildLoad2(unit->builder, type, sizes, "") : sizes;
}

// ndrange_1D(result, [offset,] global, [local]), where an offset comes only with a local size.
static LLVMValueRef rewrite_ndrange(Unit *unit, LLVMValueRef call, const Callee *callee) {
  LLVMAttributeRef result = attribute_of(LLVMGetCalledValue(call), 1, "sret");
  if (!result)
    return NULL;
  LLVMTypeRef type = callee->dimensions == 1 ? LLVMTypeOf(operand(call, 1))
                                             : LLVMArrayType2(unit->size_type, callee->dimensions);
  unsigned offset = callee->parameter_count == 4;
  LLVMValueRef range =
      build_named_call(unit, "__spirv_BuildNDRange", LLVMGetTypeAttributeValue(result),
                       ARGUMENTS(ndrange_sizes(unit, call, offset + 1, type),
                                 ndrange_sizes(unit, call, offset + 2, type),
                                 ndrange_sizes(unit, call, offset, type)));
  return LLVMBuildStore(unit->builder, range, operand(call, 0));
}

static LLVMValueRef without_casts(LLVMValueRef value) {
  while (LLVMIsAAddrSpaceCastInst(value) ||
         (LLVMIsAConstantExpr(value) && LLVMGetNumOperands(value) == 1))
    value = operand(value, 0);
  return value;
}

// A block literal starts with its own size and alignment, as two ints.
static void push_block(Unit *unit, LLVMValueRef call, unsigned index, Values *operands) {
  LLVMValueRef kernel = without_casts(operand(call, index)), literal = operand(call, index + 1);
  if (!LLVMIsAFunction(kernel))
    unit_error(unit, call, "the block's kernel must be known at compile time");
  vec_push(&unit->scratch, operands, kernel);
  vec_push(&unit->scratch, operands, literal);
  for (uint64_t offset = 0; offset <= 4; offset += 4)
    vec_push(
        &unit->scratch, operands,
        build_load(unit, unit->i32, place_at_offset(unit, (Place){literal, 4, false}, offset)));
}

// The specification has each local size as an integer, and the ND range as a value. Every producer
// passes their addresses, and so that is what drivers read.
static void push_local_sizes(Unit *unit, LLVMValueRef call, unsigned index, Values *operands) {
  if (!LLVMIsAConstantInt(operand(call, index)) ||
      constant_operand(call, index) > MOST_PARAMETERS) {
    unit_error(unit, call, "the number of local sizes must be a constant, up to 255");
    return;
  }
  for (int64_t i = 0; i < (int64_t)constant_operand(call, index); i++)
    vec_push(&unit->scratch, operands,
             LLVMBuildGEP2(unit->builder, unit->size_type, operand(call, index + 1),
                           ARGUMENTS(const_integer(unit->i32, i)), ""));
}

static LLVMValueRef rewrite_block_call(Unit *unit, LLVMValueRef call, const Callee *callee) {
  enum { ENQUEUE_WITHOUT_EVENTS = 3 }; // queue, flags, range
  unsigned block = callee->block;
  Values operands = {0};
  for (unsigned i = 0; i < block; i++)
    vec_push(&unit->scratch, &operands, operand(call, i));
  if (block == ENQUEUE_WITHOUT_EVENTS) {
    vec_push(&unit->scratch, &operands, const_integer(unit->i32, 0));
    for (int list = 0; list < 2; list++)
      vec_push(&unit->scratch, &operands,
               LLVMConstNull(LLVMPointerTypeInContext(unit->llvm, SPACE_GENERIC)));
  }
  push_block(unit, call, block, &operands);
  if (callee->parameter_count > block + 2)
    push_local_sizes(unit, call, block + 2, &operands);
  const char *name = arena_printf(&unit->scratch, "__spirv_%s",
                                  grammar_by_value(&grammar_instructions, callee->op)->name);
  return build_named_call(unit, name, LLVMTypeOf(call), operands.items, operands.count);
}

static LLVMValueRef rewrite(Unit *unit, LLVMValueRef call, const Callee *callee) {
  return callee->form == FORM_NDRANGE ? rewrite_ndrange(unit, call, callee)
                                      : rewrite_block_call(unit, call, callee);
}

static bool is_enqueue(const Unit *unit, const Callee *callee) {
  (void)unit;
  return callee->form == FORM_NDRANGE || callee->form == FORM_BLOCK;
}

// A literal also holds the address of the block's function. Nothing reads it: OpenCL C has no
// function pointers, so clang always calls that function by name.
static bool forget_block_address(Unit *unit, LLVMValueRef function) {
  Values casts = {0};
  each_use(use, function)
    if (LLVMIsAConstantExpr(LLVMGetUser(use)) &&
        LLVMGetConstOpcode(LLVMGetUser(use)) == LLVMAddrSpaceCast)
      vec_push(&unit->scratch, &casts, LLVMGetUser(use));
  vec_each(cast, &casts)
    LLVMReplaceAllUsesWith(*cast, LLVMConstNull(LLVMTypeOf(*cast)));
  return casts.count;
}

static PassStatus run(Unit *unit) {
  PassStatus status = rewrite_builtin_calls(unit, is_enqueue, rewrite);
  each_function(function, unit->module)
    if (status != PASS_FAILED && strstr(name_of(function), "_block_invoke") &&
        forget_block_address(unit, function))
      status = PASS_CHANGED;
  return status;
}

const Pass blocks_pass = {.name = "blocks", .keeps = ASPECT_BLOCKS, .on_module = run};
