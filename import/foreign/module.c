// Makes a module for another processor one for SPIR-V: its kernels, address spaces, scopes, data
// layout and triple. calls.c then replaces the calls that only that processor knows.
#include "analysis/call_tree.h"
#include "analysis/memory_model.h"
#include "analysis/origin.h"
#include "analysis/source_names.h"
#include "import/foreign/processors.h"
#include "import/passes.h"
#include "lowering/build/calls.h"
#include "lowering/build/pointer_types.h"
#include "utils/llvm/extras.h"
#include "utils/llvm/spaces.h"

// A host has one address space. Any other means what it does in SPIR.
static const Processor host_processor = {.spaces = {SPACE_GENERIC, SPACE_GLOBAL, SPACE_CONSTANT,
                                                    SPACE_LOCAL, SPACE_GENERIC, SPACE_DEVICE,
                                                    SPACE_HOST}};

const Processor *processor_of(const char *triple) {
  if (starts_with(triple, "spir"))
    return starts_with(triple, "spirv64-amd-amdhsa") ? &amd_spirv_processor : NULL;
  if (starts_with(triple, "nvptx"))
    return &nvptx_processor;
  return starts_with(triple, "amdgcn") ? &amdgcn_processor : &host_processor;
}

static bool is_meant_as_kernel(const Unit *unit, const Processor *processor,
                               LLVMValueRef function) {
  unsigned convention = LLVMGetFunctionCallConv(function);
  return is_kernel(function) || convention == LLVMPTXKernelCallConv ||
         convention == LLVMAMDGPUKERNELCallConv ||
         (processor == &host_processor && is_known_as(name_of(function), unit->options->kernel));
}

// A module with kernels is a whole program, so what they do not reach need not be translated.
static void set_conventions(Unit *unit, const Processor *processor) {
  bool has_kernel = false;
  each_function(function, unit->module) {
    if (LLVMGetIntrinsicID(function))
      continue;
    bool is_entry = is_meant_as_kernel(unit, processor, function);
    LLVMSetFunctionCallConv(function, is_entry ? LLVMSPIRKERNELCallConv : LLVMSPIRFUNCCallConv);
    has_kernel |= is_entry;
  }
  each_function(function, unit->module)
    if (has_kernel && !is_kernel(function) && !LLVMIsDeclaration(function))
      LLVMSetLinkage(function, LLVMInternalLinkage);
}

// Pointers of all spaces are about to get one size, so a narrower one would no longer fit the
// memory or the integer that holds it. Mapping just the narrow spaces changes the types that
// contain one.
static void check_narrow_pointers(Unit *unit) {
  AddressSpace marks[KNOWN_SPACES];
  for (unsigned space = 0; space < KNOWN_SPACES; space++)
    marks[space] =
        space + (LLVMPointerSizeForAS(unit->layout, space) != LLVMPointerSize(unit->layout));
  SpaceMapping narrow = {unit, marks, .count = KNOWN_SPACES};
  const CallTree *tree = call_tree_of(unit);
  vec_each(function, &tree->functions)
    each_block(block, *function)
      each_instruction(at, block) {
        LLVMTypeRef type = LLVMTypeOf(LLVMIsAStoreInst(at) ? operand(at, 0) : at);
        bool is_held = LLVMIsAStoreInst(at) || LLVMIsALoadInst(at) || LLVMIsAIntToPtrInst(at) ||
                       LLVMIsAAtomicRMWInst(at) || LLVMIsAAtomicCmpXchgInst(at);
        if (LLVMIsAGetElementPtrInst(at))
          type = LLVMGetGEPSourceElementType(at);
        if ((is_held || LLVMIsAGetElementPtrInst(at)) && with_mapped_spaces(&narrow, type) != type)
          unit_error(unit, at,
                     "a pointer that is narrower than a generic one cannot be kept in memory or "
                     "made from an integer; use a generic pointer");
      }
}

// Keeps how the layout aligns data, and drops what it says of address spaces and symbols.
static void set_target(Unit *unit) {
  const char *old = LLVMGetDataLayoutStr(unit->module), *layout = "e";
  for (char *rest = arena_text(&unit->scratch, old, strlen(old)); rest;) {
    const char *part = strsep(&rest, "-");
    if ((*part && strchr("ivfa", *part)) || starts_with(part, "p:") || starts_with(part, "p0:"))
      layout = arena_printf(&unit->scratch, "%s-%s", layout, part);
  }
  LLVMSetDataLayout(unit->module, arena_printf(&unit->scratch, "%s-G1", layout));
  const char *triple = LLVMGetTarget(unit->module);
  LLVMMetadataRef origin = LLVMMDStringInContext2(unit->llvm, triple, strlen(triple));
  LLVMAddNamedMetadataOperand(
      unit->module, ORIGIN_METADATA,
      LLVMMetadataAsValue(unit->llvm, LLVMMDNodeInContext2(unit->llvm, &origin, 1)));
  LLVMSetTarget(unit->module, unit->size_type == unit->i64 ? "spirv64" : "spirv32");
}

static unsigned space_for_variable(void *context, unsigned space) {
  const SpaceMapping *mapping = context;
  space = space < mapping->count ? mapping->spaces[space] : space;
  return space == SPACE_GENERIC ? SPACE_GLOBAL : space;
}

static void make_private(Unit *unit, LLVMValueRef alloca) {
  LLVMTypeRef type = LLVMTypeOf(alloca),
              private = LLVMPointerTypeInContext(unit->llvm, SPACE_FUNCTION);
  if (type == private)
    return;
  LLVMValueRef cast = LLVMBuildAddrSpaceCast(unit->builder, alloca, private, "");
  llvm_set_type(cast, type);
  LLVMReplaceAllUsesWith(alloca, cast);
  llvm_set_type(alloca, private);
  LLVMSetOperand(cast, 0, alloca);
}

static void mend_instruction(Unit *unit, const Map *scopes, LLVMValueRef at) {
  if (LLVMIsAAddrSpaceCastInst(at) && LLVMTypeOf(at) == LLVMTypeOf(operand(at, 0))) {
    replace_instruction(at, operand(at, 0));
  } else if (LLVMIsACallInst(at)) {
    LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(at));
    if (callee && starts_with(name_of(callee), "llvm.lifetime.")) // these must name the alloca
      LLVMInstructionEraseFromParent(at);
    else
      LLVMSetInstructionCallConv(at,
                                 callee ? LLVMGetFunctionCallConv(callee) : LLVMSPIRFUNCCallConv);
  } else if (LLVMIsAtomic(at)) {
    uint64_t scope = map_find(scopes, LLVMGetAtomicSyncScopeID(at) + 1).number;
    if (scope)
      LLVMSetAtomicSyncScopeID(at, sync_scope_id(unit, (SpvScope)scope));
  }
}

static void mend_function(Unit *unit, const Map *scopes, LLVMValueRef function) {
  each_block(block, function) {
    Values allocas = {0};
    each_instruction_safe(at, block) {
      if (LLVMIsAAllocaInst(at)) {
        vec_push(&unit->scratch, &allocas, at);
        continue;
      }
      // The casts follow a whole run of allocas, which then still opens the function.
      build_before(unit, at);
      while (allocas.count)
        make_private(unit, vec_pop(&allocas));
      mend_instruction(unit, scopes, at);
    }
  }
  if (!is_kernel(function))
    copy_byval_parameters(unit, function);
}

static void map_spaces(Unit *unit, const Processor *processor) {
  // LLVM would hold a processor's intrinsic to the address spaces that it had.
  each_function(function, unit->module) {
    unsigned id = LLVMGetIntrinsicID(function);
    if (id && llvm_is_target_intrinsic(id) && !LLVMIntrinsicIsOverloaded(id) &&
        strstr(type_text(&unit->scratch, LLVMGlobalGetValueType(function)), "ptr")) {
      const char *name = arena_printf(&unit->scratch, IMPORTED_INTRINSIC "%s", name_of(function));
      LLVMSetValueName2(function, name, strlen(name));
    }
  }
  SpaceMapping mapping = {unit, processor->spaces, .count = KNOWN_SPACES};
  llvm_map_module(unit->module, (ModuleMapping){&mapping, with_mapped_spaces, space_for_variable});
  Map scopes = {0};
  for (const ScopeName *row = processor->scopes; row && row->name; row++)
    map_entry(&unit->scratch, &scopes,
              LLVMGetSyncScopeID(unit->llvm, row->name, strlen(row->name)) + 1)
        ->number = row->scope;
  each_function(function, unit->module)
    if (!LLVMIsDeclaration(function))
      mend_function(unit, &scopes, function);
}

static void import_module(Unit *unit, const Processor *processor) {
  if (processor->prepare)
    processor->prepare(unit);
  set_conventions(unit, processor);
  each_function(function, unit->module)
    if (!LLVMIsDeclaration(function))
      llvm_promote_allocas(function);
  check_narrow_pointers(unit);
  analysis_invalidate(unit, NULL, ASPECT_NONE);
  set_target(unit);
  map_spaces(unit, processor);
  copy_shared_tables(unit);
}

static bool has_chosen_kernel(const Unit *unit) {
  each_function(function, unit->module)
    if (!LLVMIsDeclaration(function) && is_chosen_kernel(unit, function))
      return true;
  return false;
}

static PassStatus run(Unit *unit) {
  const Processor *processor = processor_of(LLVMGetTarget(unit->module));
  // AMD's own driver takes such a module as it is.
  if (processor == &amd_spirv_processor && is_allowed_intrinsic(unit, "llvm.amdgcn."))
    processor = NULL;
  if (processor)
    import_module(unit, processor);
  if (unit->options->kernel && !has_chosen_kernel(unit))
    unit_error(unit, NULL, "there is no kernel '%s'", unit->options->kernel);
  return changed_if(processor);
}

const Pass foreign_module_pass = {.name = "foreign-module", .on_module = run};
