// The processors whose IR Sprig imports: what each one's folder gives the two passes of this one.
#pragma once

#include "import/foreign/formula.h"

enum { KNOWN_SPACES = 7 };
#define NO_SPACE ((AddressSpace)0xFF) // for memory that SPIR-V lacks

typedef struct ScopeName {
  const char *name;
  unsigned scope; // an SpvScope
} ScopeName;

typedef struct Processor {
  // What each address space becomes. Constant memory becomes generic, since a program may cast to
  // that; its variables go in global memory.
  AddressSpace spaces[KNOWN_SPACES];
  const ScopeName *scopes; // up to one without a name

  // Each of these may be NULL.
  void (*prepare)(Unit *unit); // before the module changes
  unsigned (*warp_size)(LLVMValueRef function);
  // These two give NULL for what they do not know.
  LLVMValueRef (*build_call)(Site *site, const char *name);
  LLVMValueRef (*build_assembly)(Site *site);
  const char *prefixes[4]; // of the names that are its own
} Processor;

extern const Processor nvptx_processor, amdgcn_processor, amd_spirv_processor;

// LLVM's own intrinsics for SPIR-V, without "llvm.spv.".
extern const Formula spv_formulas[];

// NULL for SPIR and SPIR-V themselves.
const Processor *processor_of(const char *triple);

void copy_shared_tables(Unit *unit);

// lockstep.c. The first gives the set of values that may be addresses in shared memory.
Map find_shared_addresses(Unit *unit);
void keep_in_step(Site *site, const Map *addresses, LLVMValueRef function);

// Whether the user wants the intrinsic left as an import.
bool is_allowed_intrinsic(Unit *unit, const char *name);
