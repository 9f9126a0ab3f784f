// Explicit SIMD (ESIMD) is SYCL in which one work-item is a whole thread of an Intel GPU. It needs
// SPV_INTEL_vector_compute's markings and vectors of any length. Without them a driver would
// compile it as ordinary code.
#include "import/passes.h"
#include "utils/llvm/extras.h"

// The attribute alone has no meaning where the extension is not allowed.
static bool is_explicit_simd(const Unit *unit, LLVMValueRef function) {
  static const char mark[] = "VCFunction";
  return LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, mark, strlen(mark)) &&
         (llvm_get_metadata(function, "sycl_explicit_simd") ||
          target_allows(&unit->target, "SPV_INTEL_vector_compute"));
}

static PassStatus run(Unit *unit) {
  each_function(function, unit->module)
    if (!LLVMIsDeclaration(function) && is_explicit_simd(unit, function)) {
      unit_error(unit, function, "explicit SIMD (SPV_INTEL_vector_compute) is not supported");
      return PASS_FAILED;
    }
  return PASS_UNCHANGED;
}

const Pass esimd_pass = {.name = "esimd", .on_module = run};
