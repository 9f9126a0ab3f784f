// What the files of the importer share.
//
// LLVM's builder trusts its caller, so every operand is checked before it gets there. A check that
// fails calls reject, which jumps back to import_spirv. No frame of LLVM's is ever in between.
#pragma once

#include "analysis/mangling.h"
#include "import/spirv/import.h"
#include "lowering/build/values.h"
#include "spirv/reader.h"

#include <setjmp.h>

// LLVM walks nested types and constants by recursion.
enum { DEEPEST_NESTING = 1024 };

// Older SPIRV-Headers lack these, of SPV_KHR_untyped_pointers.
enum {
  OP_UNTYPED_POINTER = 4417,
  OP_UNTYPED_VARIABLE,
  OP_UNTYPED_CHAIN,
  OP_UNTYPED_IN_BOUNDS_CHAIN,
  OP_UNTYPED_POINTER_CHAIN = 4423,
  OP_UNTYPED_IN_BOUNDS_POINTER_CHAIN,
};

typedef struct Type {
  SpirvInstruction definition;
  LLVMTypeRef llvm;
  uint64_t leaves; // the numbers, pointers and empty structs in it; 0 if no value can have it
  uint32_t depth;
} Type;

typedef struct Decoration {
  const struct Decoration *next;
  SpvDecoration kind;
  const uint32_t *operands;
  uint32_t count;
} Decoration;

typedef struct Block {
  LLVMBasicBlockRef llvm;
  uint32_t label;
  bool is_reached, has_phis;
  LLVMMetadataRef loop;         // the hints of the loop that it heads
  LLVMValueRef marked_by;       // the last phi that took a value from it
  const struct Block *switcher; // the last block whose switch leads here
  LLVMBasicBlockRef landing;    // where that switch goes
} Block;

typedef enum __attribute__((packed)) Kind {
  KIND_NONE,
  KIND_TYPE,
  KIND_VALUE,
  KIND_BLOCK,
  KIND_FUNCTION,
  // These two are no constants to LLVM, so each function that uses one computes it again.
  KIND_COMPUTED,        // an open specialization constant, a sampler, or what is made from them
  KIND_BUILTIN_POINTER, // into a builtin variable; its value is the offset in bytes
} Kind;

// What is known of an id.
typedef struct Entry {
  union {
    LLVMValueRef value;
    Type *type;
    Block *block;
  };
  const Decoration *decorations;
  const char *name;
  uint32_t type_id;  // of a value
  uint32_t function; // in which a value or a block is valid; 0 for everywhere
  uint32_t variable; // of a builtin pointer
  uint32_t weight;   // of a constant; see weight_of_result
  Kind kind;
  bool is_kernel;
} Entry;

typedef struct Kernel {
  uint32_t function;
  const char *name;
} Kernel;

typedef Vec(SpirvInstruction) Instructions;

// The function that is being read.
typedef struct Body {
  uint32_t id;
  LLVMValueRef function;
  Block *block;
  Vec(Block *) blocks, pending;
  Instructions phis;
  Map landings;       // the labels of an edge -> the block that was put on it
  Values speculative; // built in case they are used, each after its operands
  LLVMMetadataRef subprogram;
} Body;

typedef struct Lines {
  LLVMDIBuilderRef builder; // NULL until a function has a line
  LLVMMetadataRef signature;
  Map files; // the id of a path -> its DIFile
} Lines;

typedef struct Importer {
  Unit *unit;
  LLVMBuilderRef builder;
  const SpirvRequest *request;
  SpirvOutcome *outcome;
  Arena *outcome_arena;
  SpirvModule module;
  Entry *entries; // by id
  SpirvInstruction at;
  uint64_t budget; // see charge
  jmp_buf on_error;

  Vec(Kernel) kernels;
  Instructions modes;
  Texts argument_strings;
  Map merged_wrappers;  // an entry point that only calls its kernel -> that kernel
  Map spec_values;      // a SpecId + 1 -> the SpecConstant that the request has for it
  Map listed_constants; // a SpecId + 1 -> whether the outcome has it
  Map builtins;         // a declaration of ours -> true
  Map rows;             // see row_for
  Indices bodies;       // the declared functions that have one
  bool can_link, may_contract;
  Body body;
  Lines lines;
} Importer;

// ids.c

__attribute__((noreturn, format(printf, 2, 3))) void reject(Importer *r, const char *format, ...);
__attribute__((noreturn)) void reject_types(Importer *r);
static inline void expect(Importer *r, bool types_fit) {
  if (!types_fit)
    reject_types(r);
}
// Counts work that one word of the input may cause many times, and rejects the module when that
// is out of proportion to its size.
void charge(Importer *r, uint64_t steps);

// An operand of the current instruction.
static inline uint32_t word_at(Importer *r, unsigned index) {
  if (index >= r->at.count)
    reject(r, "an operand is missing");
  return r->at.operands[index];
}
// A struct or a composite with the members that follow it (SPV_INTEL_long_composites).
SpirvInstruction in_full(Importer *r, SpirvInstruction first);
Entry *entry_of(Importer *r, uint32_t id);
const Type *type_named(Importer *r, uint32_t id);
// The same, for a type that a value can have.
const Type *sized_type(Importer *r, uint32_t id);
const Type *type_of_value(Importer *r, uint32_t id);
LLVMValueRef value_of(Importer *r, uint32_t id);
// The value of an integer constant; the second form gives false for any other value.
uint64_t number_of(Importer *r, uint32_t id);
bool is_known_number(Importer *r, uint32_t id, uint64_t *number);
const char *text_of(Importer *r, uint32_t id);
// Gives the current instruction's result its value, which must have the result's type.
void define(Importer *r, LLVMValueRef value);

static inline LLVMValueRef value_at(Importer *r, unsigned index) {
  return value_of(r, word_at(r, index));
}
LLVMValueRef typed_value_at(Importer *r, unsigned index, LLVMTypeRef type);
LLVMValueRef integer_at(Importer *r, unsigned index); // a scalar
LLVMValueRef pointer_at_operand(Importer *r, unsigned index);
// Void if the current instruction has no result.
LLVMTypeRef type_of_result(Importer *r);

void read_annotation(Importer *r);
const Decoration *decoration_of(Importer *r, uint32_t id, SpvDecoration kind);
// The decoration's first operand, or `otherwise`.
uint32_t decoration_number(Importer *r, uint32_t id, SpvDecoration kind, uint32_t otherwise);
// Gives a function or a variable its name and its linkage. Returns whether it is an import.
bool name_global(Importer *r, uint32_t id, LLVMValueRef global);
// Takes the name from any global that has it.
void claim_name(Importer *r, LLVMValueRef global, const char *name);
const char *linkage_name(Importer *r, uint32_t id);

// types.c

bool read_type(Importer *r);
// NULL for a pointer that is untyped, and for any other type.
const Type *pointee_type(Importer *r, const Type *pointer);
const Type *member_of(Importer *r, const Type *composite, uint64_t index);
// The target("spirv.*") type of a handle, even where it is spelled as a pointer; otherwise NULL.
LLVMTypeRef handle_of(Importer *r, const Type *type);
// As "image2d_array", without the access.
const char *image_name(Importer *r, LLVMTypeRef image);

// constants.c

// A literal, whose low word comes first.
LLVMValueRef number_from(Importer *r, LLVMTypeRef type, const uint32_t *words, unsigned count);
// Reads a constant or a variable outside functions.
bool read_global(Importer *r);
// Computes a constant that LLVM cannot hold, at the top of the current function.
void compute_constant(Importer *r, uint32_t id);

// functions.c and flow.c

LLVMValueRef function_named(Importer *r, uint32_t id);
void read_body(Importer *r, uint32_t id);
void add_attribute(Importer *r, LLVMValueRef function, LLVMAttributeIndex index, const char *name,
                   uint64_t value);
// Moves the builder to where what it builds dominates the rest of the function, and back.
void build_at_top(Importer *r);
void build_in_place(Importer *r);
// Marks what was just built, to be erased if nothing comes to use it.
LLVMValueRef speculate(Importer *r, LLVMValueRef value);
LLVMValueRef read_call(Importer *r);
void reach_block(Importer *r, Block *block);
void read_loop_merge(Importer *r);
// Returns false if the instruction ends no block.
bool read_terminator(Importer *r);
void connect_phis(Importer *r);

// operations.c, composites.c and memory.c

// Reads an instruction that is no part of the control flow.
void read_operation(Importer *r);
LLVMValueRef read_composite_operation(Importer *r);
LLVMValueRef build_composite(Importer *r);
LLVMValueRef read_memory_operation(Importer *r);
LLVMValueRef read_access_chain(Importer *r);
// The type of what an OpVariable or an OpUntypedVariableKHR holds, and its initialiser or NULL.
const Type *variable_contents(Importer *r, LLVMValueRef *initializer);
// A multiple of any number is one of its lowest bit. llc 22 writes 128 as 0xFFFFFF80.
static inline unsigned as_alignment(uint32_t number) { return number & -number; }
// Reads the instruction if it is a variable that is a builtin, or works on a pointer into one.
bool read_builtin_access(Importer *r);

// kernels.c and lines.c

void read_entry_point(Importer *r);
void declare_kernels(Importer *r);
void describe_kernels(Importer *r);
void describe_variable(Importer *r, uint32_t id, LLVMValueRef variable);
void describe_module(Importer *r, SpirvInstruction source, SpirvInstruction memory_model);
LLVMMetadataRef numbers_node(Importer *r, const uint32_t *numbers, unsigned count);

// Whether the instruction is debug info, or something else that has no meaning.
bool is_remark(Importer *r, SpirvInstruction instruction);
void start_lines(Importer *r, SpirvInstruction function);
void read_remark(Importer *r);
void clear_line(Importer *r);
void finish_lines(Importer *r);
