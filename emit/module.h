// A SPIR-V module being built: one buffer for each section, joined at the end. Only the module
// hands out ids. It interns what may exist only once, and a definition's operands are ids already,
// so everything follows what it depends on.
#pragma once

#include "emit/words.h"
#include "spirv/builtins.h"
#include "unit/unit.h"

// SPIR-V, "Logical Layout of a Module". Capabilities and extensions come before these.
typedef enum Section {
  SECTION_IMPORTS,
  SECTION_MEMORY_MODEL,
  SECTION_ENTRY_POINTS,
  SECTION_MODES,
  SECTION_STRINGS,
  SECTION_NAMES,
  SECTION_DECORATIONS,
  SECTION_GLOBALS,
  SECTION_DEBUG, // the extended instructions that describe the source
  SECTION_DECLARATIONS,
  SECTION_FUNCTIONS,
  SECTION_TRAILER, // non-semantic instructions that refer to functions
  SECTION_COUNT,
} Section;

typedef struct Module {
  Unit *unit;
  LLVMValueRef where; // what is being emitted, for messages
  Arena arena;
  Words sections[SECTION_COUNT];
  Id last_id;
  Id spare_ids;               // those up to this one are kept for interned variables
  Map interned;               // hash -> Interned
  size_t decorations_of_last; // where the decorations of the last target start

  unsigned version;
  Indices capabilities;
  Map noted; // a global and a capability that the report has heard of
  Texts extensions;
  FeatureSet features; // of a Vulkan device
} Module;

static inline Id module_new_id(Module *module) { return ++module->last_id; }

// Refuses what is being emitted, and returns 0. Emission goes on until it next looks at the unit.
Id module_refuse(Module *module, const char *format, ...) __attribute__((format(printf, 2, 3)));

void module_write(Module *module, Words *words, SpvOp op, Id type, Id result, Operands operands);
void module_add(Module *module, Section section, SpvOp op, Operands operands);
// Adds an instruction with a new result.
Id module_define(Module *module, Section section, SpvOp op, Id type, Operands operands);

// The type or constant with these words, defined on first use. A type passes 0 for `type`.
Id module_intern(Module *module, SpvOp op, Id type, Operands operands);
// Definitions with the same words stay apart if their `variant` differs, as those with different
// decorations must. `is_new` tells the caller to add these.
Id module_intern_variant(Module *module, SpvOp op, Id type, Operands operands, uint64_t variant,
                         bool *is_new);
Id module_string(Module *module, const char *text);
Id module_import(Module *module, const char *instruction_set);

void module_name(Module *module, Id target, const char *name);
// Also requires what the decoration needs. Among a target's decorations in a row, the first of a
// kind wins.
void module_decorate(Module *module, Id target, SpvDecoration decoration, Operands operands);

// The code that needs something asks for it, so the header asks for no more than the module needs.
// What the target does not allow is refused, naming the option that would allow it.
void require_capability(Module *module, SpvCapability capability);
void require_device_feature(Module *module, Feature feature);
void require_extension(Module *module, const char *extension, const char *what);
void require_version(Module *module, unsigned minor, const char *what);
// Whatever the grammar says that an instruction or an enumerant needs.
void require_entry(Module *module, const GrammarEntry *entry);
// Whether a decoration or a mode has ids as operands. It then takes an instruction of SPIR-V 1.2.
bool require_if_takes_ids(Module *module, const GrammarEntry *entry);
// Whether the version and the extensions leave room for it. `entry` may be NULL, which has none.
bool module_allows(const Module *module, const GrammarEntry *entry);
bool module_allows_capability(const Module *module, SpvCapability capability);
// For one that the user has asked for in another way.
void module_add_extension(Module *module, const char *extension);
bool module_has_capability(const Module *module, SpvCapability capability);

// The whole binary, to free; NULL after an error.
uint32_t *module_finish(Module *module, size_t *count);
void module_free(Module *module);
