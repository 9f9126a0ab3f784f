// A C++ front end passes a class to a __spirv_* function in memory (byval), and takes one back the
// same way (sret). The instruction wants the values. A class with one member, such as SYCL's half,
// stands for that member.
#include "import/passes.h"
#include "lowering/build/builtin_calls.h"
#include "lowering/build/values.h"

static LLVMTypeRef type_in_memory(LLVMValueRef function, unsigned index,
                                  const char *attribute_name) {
  LLVMAttributeRef attribute = attribute_of(function, index + 1, attribute_name);
  LLVMTypeRef type = attribute ? LLVMGetTypeAttributeValue(attribute) : NULL;
  while (type && is_struct(type) && member_count(type) == 1)
    type = member_type(type, 0);
  return type;
}

static LLVMValueRef rewrite(Unit *unit, LLVMValueRef call, const Callee *callee) {
  LLVMValueRef function = LLVMGetCalledValue(call);
  LLVMTypeRef result = type_in_memory(function, 0, "sret");
  Values arguments = {0};
  for (unsigned i = result != NULL; i < callee->parameter_count; i++) {
    LLVMTypeRef type = type_in_memory(function, i, "byval");
    vec_push(&unit->scratch, &arguments,
             type ? build_load(unit, type, place_of_argument(call, i, 1)) : operand(call, i));
  }
  LLVMValueRef value = build_named_call(unit, callee->name, result ? result : LLVMTypeOf(call),
                                        arguments.items, arguments.count);
  return result ? build_store(unit, value, place_of_argument(call, 0, 1)) : value;
}

// The instructions for blocks take their ND range by address; see import/opencl/blocks.c.
static bool passes_in_memory(const Unit *unit, const Callee *callee) {
  (void)unit;
  bool takes_range =
      callee->op >= SpvOpEnqueueKernel && callee->op <= SpvOpGetKernelNDrangeMaxSubGroupSize;
  return callee->passes_in_memory && starts_with(callee->name, "__spirv_") && !takes_range;
}

static PassStatus run(Unit *unit) { return rewrite_builtin_calls(unit, passes_in_memory, rewrite); }

const Pass builtins_by_value_pass = {
    .name = "builtins-by-value", .keeps = ASPECT_BLOCKS, .on_module = run};
