// Each phase's promise fails on a module that has not been through the phase, and holds after it.
#include "plugin/options.h"
#include "plugin/pipeline.h"
#include "plugin/promises.h"
#include "plugin/reader.h"
#include "plugin/result.h"

#include <assert.h>

typedef struct Case {
  const Promise *promise;
  const char *option, *value;
  const char *globals, *body; // the body has a float at %out, and its value %x
} Case;

static const Case cases[] = {
    {&import_promise, "target", "opencl",
     "@__spirv_BuiltInWorkDim = external addrspace(1) constant i32",
     "%d = load i32, ptr addrspace(1) @__spirv_BuiltInWorkDim"},
    {&specialize_promise, "work-group-size", "4,1,1", "", ""},
    {&kernels_promise, "target", "vulkan", "", ""},
    {&builtins_promise, "target", "vulkan", "declare float @_Z4fabsf(float)",
     "%y = call float @_Z4fabsf(float %x)"},
    {&calls_promise, "target", "opencl", "define void @f() { ret void }", "call void @f(i32 1)"},
    {&operations_promise, "target", "opencl", "",
     "%y = call float @llvm.vector.reduce.fmax(<2 x float> zeroinitializer)"},
    {&types_promise, "target", "opencl", "", "%y = fptosi float %x to i24"},
    {&memory_promise, "target", "vulkan", "", "%a = alloca i32\n %y = ptrtoint ptr %a to i64"},
    {&widths_promise, "target", "vulkan", "", "%y = fptosi float %x to i24"},
    {&flow_promise, "target", "opencl", "", "call void @llvm.trap()"},
    {&flow_promise, "target", "vulkan", "", "br label %next\n next:"},
};

static void check(Unit *unit, SprigResult *result, const void *promise) {
  (void)result;
  check_promise(unit, "tested", promise);
}

static void lower(Unit *unit, SprigResult *result, const void *promise) {
  (void)result, (void)promise;
  pipeline_lower(unit);
}

static void expect(const Case *one, Work *work, const char *error) {
  SprigOptions *options = sprig_options_create();
  assert(!sprig_options_set(options, "verify-each", NULL));
  assert(!sprig_options_set(options, one->option, one->value));
  const char *text = arena_printf(&options->arena,
                                  "target triple = \"spirv64\"\n %s\n"
                                  "define spir_kernel void @k(ptr addrspace(1) %%out) {\n"
                                  "%%x = load float, ptr addrspace(1) %%out\n %s\n ret void\n}\n",
                                  one->globals, one->body);
  LLVMContextRef context = LLVMContextCreate();
  Reading reading = {.name = "case", .bytes = text, .size = strlen(text)};
  SprigResult *result =
      result_of(read_module(&options->arena, context, &reading), options, work, one->promise);
  assert(error ? result->error && strstr(result->error, error) : !result->error);
  sprig_result_destroy(result);
  LLVMContextDispose(context);
  sprig_options_destroy(options);
}

int main(void) {
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    expect(&cases[i], check, cases[i].promise->text);
    expect(&cases[i], lower, NULL);
  }
  return 0;
}
