// Renames the input's symbols whose names Sprig's passes use. Each gets a prefix that emission
// strips, so it links as before.
#include "import/reserved_names.h"

#include "analysis/call_tree.h"
#include "analysis/callee.h"

static const char *without_mangling(const char *name) {
  return starts_with(name, "_Z") ? name + 2 + strspn(name + 2, "0123456789") : name;
}

static bool is_own_name(const char *name) {
  return starts_with(name, "sprig.") || starts_with(name, "__sprig_");
}

// Front ends declare a builtin function. They may define a builtin variable, but give it no value.
static bool stands_for_builtin(LLVMValueRef global) {
  if (!LLVMIsAGlobalVariable(global))
    return LLVMIsDeclaration(global);
  LLVMValueRef value = LLVMGetInitializer(global);
  return builtin_variable_of(global) && (!value || LLVMIsUndef(value) || LLVMIsNull(value));
}

static bool has_reserved_name(LLVMValueRef global) {
  const char *name = name_of(global), *plain = without_mangling(name);
  return is_own_name(plain) ||
         ((starts_with(name, "__spirv_") || starts_with(plain, "__spirv_BuiltIn")) &&
          !stands_for_builtin(global));
}

// A kernel is known by its name throughout. A function that Sprig calls takes a number instead,
// but Vulkan's variables and maths functions cannot.
static void check_kernel(Unit *unit, LLVMValueRef kernel) {
  const char *name = name_of(kernel);
  if (unit->target.api == API_VULKAN && (is_own_name(name) || starts_with(name, "__spirv_BuiltIn")))
    unit_error(unit, kernel, "on Vulkan this name is reserved, and a kernel cannot have it");
}

static void consider(Unit *unit, Values *symbols, LLVMValueRef global) {
  if (!has_reserved_name(global))
    return;
  if (LLVMIsAFunction(global) && is_kernel(global) && !LLVMIsDeclaration(global))
    check_kernel(unit, global);
  else
    vec_push(&unit->scratch, symbols, global);
}

static PassStatus run(Unit *unit) {
  if (LLVMGetNamedMetadata(unit->module, OWN_MODULE_METADATA, strlen(OWN_MODULE_METADATA)))
    return PASS_UNCHANGED;
  Values symbols = {0};
  each_function(function, unit->module)
    consider(unit, &symbols, function);
  each_global(variable, unit->module)
    consider(unit, &symbols, variable);
  for (LLVMValueRef alias = LLVMGetFirstGlobalAlias(unit->module); alias;
       alias = LLVMGetNextGlobalAlias(alias))
    consider(unit, &symbols, alias);

  // All names are cleared first, since one symbol's new name may be another's old one.
  Texts names = {0};
  vec_each(symbol, &symbols) {
    vec_push(&unit->scratch, &names,
             arena_printf(&unit->scratch, IMPORTED_INTRINSIC "%s", name_of(*symbol)));
    LLVMSetValueName2(*symbol, "", 0);
  }
  for (uint32_t i = 0; i < symbols.count; i++)
    LLVMSetValueName2(symbols.items[i], names.items[i], strlen(names.items[i]));
  return changed_if(symbols.count);
}

const Pass reserved_names_pass = {
    .name = "reserved-names", .keeps = ASPECT_BLOCKS, .on_module = run};
