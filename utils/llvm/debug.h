// The fields of LLVM's debug info, few of which LLVM-C can read. Like utils/llvm/extras.h, these
// are only wrappers.
#pragma once

#include <llvm-c/DebugInfo.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// The kinds of debug-info node that Sprig distinguishes.
typedef enum DebugKind {
  NODE_OTHER,
  NODE_LOCATION,
  NODE_UNIT,
  NODE_NAMESPACE,
  NODE_FUNCTION,
  NODE_BLOCK,
  NODE_BLOCK_FILE, // part of a block that is in another file
  NODE_LOCAL,
  NODE_GLOBAL,
  NODE_BASIC,
  NODE_POINTER, // or a reference
  NODE_QUALIFIER,
  NODE_TYPEDEF,
  NODE_ARRAY, // or a vector
  NODE_ENUMERATION,
  NODE_RECORD, // a struct, class or union
  NODE_SIGNATURE,
  NODE_MEMBER, // or a base class
  NODE_RANGE,
  NODE_ENUMERATOR,
} DebugKind;

// A field that the node's kind lacks is zero, or "".
typedef struct DebugNode {
  DebugKind kind;
  unsigned tag; // a DW_TAG
  const char *name, *linkage_name;
  LLVMMetadataRef file, scope, type, inlined_at;
  LLVMMetadataRef elements; // a tuple: members, ranges, enumerators, or result and parameters
  unsigned line, column, scope_line;
  unsigned argument;      // a parameter's position, from 1
  unsigned encoding;      // a DW_ATE, or a unit's DW_LANG
  unsigned address_space; // of a pointer's target
  uint64_t size, offset;  // in bits
  int64_t value;          // an enumerator's, or a range's count when that is constant
  LLVMDIFlags flags;
  bool is_local, is_definition, is_optimized;
} DebugNode;

// `node` may be NULL.
DebugNode llvm_debug_node(LLVMMetadataRef node);

// `tuple` may be NULL, and so may an item.
unsigned llvm_tuple_size(LLVMMetadataRef tuple);
LLVMMetadataRef llvm_tuple_item(LLVMMetadataRef tuple, unsigned index);

// NULL when the module has no debug info.
LLVMMetadataRef llvm_first_debug_unit(LLVMModuleRef module);
unsigned llvm_dwarf_version(LLVMModuleRef module);

// The source variable that describes the whole of a global, or NULL.
LLVMMetadataRef llvm_debug_variable_of(LLVMValueRef global);

// A statement of where a variable is.
typedef struct DebugRecord {
  LLVMDbgRecordRef self;
  LLVMMetadataRef location, variable, expression;
  LLVMValueRef value; // NULL when it has none, or several
  bool is_address;
} DebugRecord;

// Steps through the records before an instruction, from one that is zeroed. False at their end.
bool llvm_next_debug_record(LLVMValueRef instruction, DebugRecord *record);

// DW_OPs and their arguments.
const uint64_t *llvm_expression_elements(LLVMMetadataRef expression, unsigned *count);
// How many elements the operation at `elements` takes up.
unsigned llvm_operation_size(const uint64_t *elements);

#ifdef __cplusplus
}
#endif
