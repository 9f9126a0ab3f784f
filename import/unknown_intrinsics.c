// An intrinsic that only the driver knows (llvm.genx.*, say) becomes an imported function when the
// user allows it. It is renamed, so that nothing takes it for an intrinsic any more.
#include "analysis/call_tree.h"
#include "analysis/callee.h"
#include "analysis/intrinsics.h"
#include "import/foreign/processors.h"
#include "import/passes.h"
#include "utils/llvm/extras.h"

bool is_allowed_intrinsic(Unit *unit, const char *name) {
  vec_each(list, &unit->options->unknown_intrinsics)
    for (char *rest = arena_text(&unit->scratch, *list, strlen(*list)); rest;) {
      const char *prefix = strsep(&rest, ",");
      if (*prefix && starts_with(name, prefix))
        return unit->target.links;
    }
  return false;
}

static PassStatus run(Unit *unit) {
  bool changed = false;
  each_function(function, unit->module) {
    LLVMUseRef use = LLVMGetFirstUse(function);
    if (!use || !starts_with(name_of(function), "llvm.") || !LLVMIsACallInst(LLVMGetUser(use)))
      continue;
    unsigned id = LLVMGetIntrinsicID(function);
    if (id && !llvm_is_target_intrinsic(id) && intrinsic_of(LLVMGetUser(use)) != INTRINSIC_UNKNOWN)
      continue;
    if (is_allowed_intrinsic(unit, name_of(function))) {
      const char *name = arena_printf(&unit->scratch, IMPORTED_INTRINSIC "%s", name_of(function));
      LLVMSetValueName2(function, name, strlen(name));
      changed = true;
    } else if (!id) {
      unit_error(unit, NULL,
                 "the intrinsic %s is unknown; --allow-unknown-intrinsics=%s imports it on OpenCL",
                 name_of(function), name_of(function));
    }
  }
  return changed_if(changed);
}

const Pass unknown_intrinsics_pass = {
    .name = "unknown-intrinsics", .keeps = ASPECT_BLOCKS, .on_module = run};
