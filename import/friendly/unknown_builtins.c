// Refuses a call that spells out an instruction which Sprig cannot write. As an import it would
// only fail later, when the driver links the module.
#include "import/passes.h"
#include "lowering/build/builtin_calls.h"

static bool is_unknown(const Unit *unit, const Callee *callee) {
  (void)unit;
  return callee->form == FORM_UNKNOWN_INSTRUCTION || callee->form == FORM_MISFIT;
}

static LLVMValueRef refuse(Unit *unit, LLVMValueRef call, const Callee *callee) {
  unit_error(unit, call, "'%s' %s", callee->name,
             callee->form == FORM_MISFIT ? "does not have these types" : NOT_IN_HEADERS);
  return NULL;
}

static PassStatus run(Unit *unit) { return rewrite_builtin_calls(unit, is_unknown, refuse); }

const Pass unknown_builtins_pass = {.name = "unknown-builtins", .on_module = run};
