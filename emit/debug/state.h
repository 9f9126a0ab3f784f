// What the files of emit/debug/ share.
//
// The two instruction sets number their instructions and enumerants alike, and differ mostly in
// that the non-semantic one takes a constant's id where OpenCL's takes a literal.
#pragma once

#include "emit/debug/debug.h"
#include "utils/llvm/debug.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#define DEBUG(name) NonSemanticShaderDebugInfo100##name

// Where in the source the instructions being written are.
typedef struct Position {
  LLVMMetadataRef location;
  LLVMMetadataRef scope, inlined_at;
  LLVMMetadataRef file;
  unsigned line, column;
} Position;

typedef struct Debug {
  DebugFormat format;
  Id set, void_type, unit, none;
  LLVMMetadataRef main_file;
  Map paths, sources; // file -> id
  Map described;      // node -> Described
  Map expressions;    // DIExpression -> Expression
  Map functions;      // DISubprogram -> function

  LLVMValueRef function;
  LLVMMetadataRef subprogram; // of `function`
  const Region *region;
  Position position; // in `region`
} Debug;

// writer.c

// An instruction outside the functions, and one in the function being emitted.
Id debug_define(Emitter *e, uint32_t op, Operands operands);
void debug_define_as(Emitter *e, Id id, uint32_t op, Operands operands);
void debug_statement(Emitter *e, uint32_t op, Operands operands);

// An operand that is a literal in one set and a constant in the other.
uint32_t debug_number(Emitter *e, uint32_t value);
Id debug_string(Emitter *e, const char *text);
// The OpString and the DebugSource of a file; NULL stands for the main one.
Id debug_path(Emitter *e, LLVMMetadataRef file);
Id debug_source(Emitter *e, LLVMMetadataRef file);
uint32_t debug_flags(Emitter *e, const DebugNode *node);

// The operands Source, Line and Column, which most instructions have in a row.
#define PLACE_OF(e, node)                                                                          \
  debug_source(e, (node)->file), debug_number(e, (node)->line), debug_number(e, (node)->column)

// nodes.c

typedef struct Described {
  Id id;        // 0 until it is written
  Id basic;     // the DebugTypeBasic that a type is, under any typedefs and qualifiers
  Id stand_in;  // see stand_in_id
  bool started; // it is written, or waits for what it refers to
} Described;

Described *described(Emitter *e, LLVMMetadataRef node);
// Of a scope, a variable, or the location of an inlined call. Writes it, after all that it needs.
Id debug_node_id(Emitter *e, LLVMMetadataRef node);
// The scope around a node that is being written.
Id debug_parent_id(Emitter *e, const DebugNode *node);

// types.c

typedef Vec(LLVMMetadataRef) MetadataNodes;

// Adds the types that must be written before this one.
void push_type_parts(Arena *arena, const DebugNode *type, MetadataNodes *parts);
Id write_debug_type(Emitter *e, LLVMMetadataRef node, const DebugNode *type);
// Of a type that has been written; otherwise, as in a cycle, of its stand-in.
Id debug_type_id(Emitter *e, LLVMMetadataRef node);
// The type under any typedefs and qualifiers.
DebugNode underlying_type(LLVMMetadataRef node);

// variables.c

// Says where a variable is from here on. The scope of the record has been set.
void debug_record(Emitter *e, const DebugRecord *record);
