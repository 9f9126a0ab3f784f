#include "lowering/libc/library.h"

#include "analysis/cache.h"
#include "lowering/build/calls.h"
#include "lowering/build/edit.h"
#include "lowering/build/variables.h"
#include "lowering/libc/bitcode.h"
#include "spirv/trap_record.h"
#include "utils/llvm/extras.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>

enum { GRANULE = 16, LEAST_HEAP = 1024, MOST_HEAP = 1 << 30 };

LLVMValueRef build_libc_call(Unit *unit, const char *name, LLVMTypeRef result,
                             LLVMValueRef *arguments, unsigned count) {
  return build_named_call(unit, arena_printf(&unit->scratch, LIBRARY_PREFIX "%s", name), result,
                          arguments, count);
}

static bool is_from_library(LLVMValueRef function) {
  return starts_with(name_of(function), LIBRARY_PREFIX);
}

static bool calls_library(Unit *unit) {
  each_function(function, unit->module)
    if (LLVMIsDeclaration(function) && is_from_library(function))
      return true;
  return false;
}

// The linker reads the body of a linkonce function only if something refers to it.
static LLVMModuleRef open_library(Unit *unit) {
  Bitcode bitcode = unit->size_type == unit->i64 ? libc_bitcode64 : libc_bitcode32;
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRange((const char *)bitcode.bytes, bitcode.size, "", false);
  LLVMModuleRef library;
  if (LLVMGetBitcodeModuleInContext2(unit->llvm, buffer, &library))
    return NULL;
  LLVMSetTarget(library, LLVMGetTarget(unit->module));
  LLVMSetDataLayout(library, LLVMGetDataLayoutStr(unit->module));
  each_function(function, library)
    if (!LLVMIsDeclaration(function) && is_from_library(function))
      LLVMSetLinkage(function, LLVMLinkOnceODRLinkage);
  return library;
}

// Zeroed memory that outlasts a launch. A shader gets it from its host.
static LLVMValueRef define_memory(Unit *unit, const char *name, uint32_t size) {
  LLVMValueRef variable =
      LLVMGetNamedGlobal(unit->module, arena_printf(&unit->scratch, LIBRARY_PREFIX "%s", name));
  if (!variable)
    return NULL;
  LLVMSetAlignment(variable, GRANULE);
  if (unit->target.physical) {
    llvm_retype_global(variable, LLVMConstNull(LLVMArrayType2(unit->i32, size / sizeof(uint32_t))));
    LLVMSetLinkage(variable, LLVMInternalLinkage);
  } else {
    record_variable(unit, variable,
                    (ShaderVariable){.is_bound = true,
                                     .descriptor = share_module_buffer(unit, name, size),
                                     .is_unaliased = true});
  }
  return variable;
}

static void define_heap(Unit *unit) {
  uint32_t size = unit->options->heap_size / GRANULE * GRANULE;
  LLVMValueRef query = LLVMGetNamedFunction(unit->module, LIBRARY_PREFIX "heap_size");
  if (!query)
    return;
  if (size < LEAST_HEAP || size > MOST_HEAP) {
    unit_error(unit, NULL, "the module allocates memory, so --heap-size must be from %d to %d",
               LEAST_HEAP, MOST_HEAP);
    return;
  }
  Values calls = calls_of(unit, query);
  vec_each(call, &calls)
    replace_instruction(*call, const_integer(unit->i32, size));
  LLVMDeleteFunction(query);
  ShaderVariable *record = shader_variable_of(unit, define_memory(unit, "heap", size));
  if (record)
    record->is_heap = true;
}

void link_libc(Unit *unit) {
  if (!calls_library(unit))
    return;
  analysis_invalidate(unit, NULL, ASPECT_NONE);
  LLVMModuleRef library = open_library(unit);
  if (!library || LLVMLinkModules2(unit->module, library)) {
    unit_error(unit, NULL, "internal error: the C library does not link");
    return;
  }
  each_function(function, unit->module)
    if (!LLVMIsDeclaration(function) && is_from_library(function))
      LLVMSetLinkage(function, LLVMInternalLinkage);
  define_heap(unit);
  define_memory(unit, TRAPS_BUFFER, sizeof(TrapRecord));
  define_memory(unit, ALLOCATIONS_BUFFER, 0);
}
