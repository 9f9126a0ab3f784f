// Calls of builtins, under the names that clang would mangle for them.
#pragma once

#include "import/dialects.h"
#include "import/spirv/importer.h"

typedef enum Qualifier { IS_CONST = 1, IS_VOLATILE = 2, IS_ATOMIC = 4 } Qualifier;

// A value, with what its type in the source has that LLVM's lacks.
typedef struct Argument {
  LLVMValueRef value;
  LLVMTypeRef handle;      // if it is one, or points to one
  LLVMTypeRef pointee;     // NULL reads as char
  const char *enumeration; // its name
  bool is_unsigned;        // it, its lanes or its pointee
  uint8_t qualifiers;      // of the pointee
} Argument;

typedef enum Effects { IS_CONVERGENT, HAS_EFFECTS, IS_PURE } Effects;

typedef struct Call {
  const char *name;
  LLVMTypeRef result;
  Effects effects;
  bool is_plain;    // the name is not mangled
  bool is_variadic; // after the first argument
  Vec(Argument) arguments;
} Call;

// calls.c

// An operand of the current instruction, as a signed argument.
Argument argument_at(Importer *r, unsigned index);
Argument int_argument(Importer *r, uint32_t number);
Argument as_unsigned(Argument argument);
void pass_argument(Importer *r, Call *call, Argument argument);
LLVMValueRef build_call(Importer *r, const Call *call);
// The same with these arguments.
LLVMValueRef call_with(Importer *r, Call call, const Argument *arguments, unsigned count);
#define WITH(...) (Argument[]){__VA_ARGS__}, COUNT_OF(((Argument[]){__VA_ARGS__}))
#define text(r, ...) arena_printf(&(r)->unit->scratch, __VA_ARGS__)

// builtins.c

// Reads an instruction that LLVM has none for.
LLVMValueRef read_as_call(Importer *r);
LLVMValueRef read_extended(Importer *r);
// Calls an instruction of OpenCL.std.
LLVMValueRef call_extended(Importer *r, ExtendedOp op, LLVMTypeRef result, Argument *arguments,
                           unsigned count);
LLVMValueRef call_work_item(Importer *r, SpvBuiltIn variable, LLVMTypeRef type, LLVMValueRef lane);
LLVMValueRef call_sampler(Importer *r);
// As "_sat_rte", from the decorations of the current instruction.
const char *conversion_suffix(Importer *r);

// A row of OpenCL C's table, and the class of numbers for which it has some meaning.
typedef struct Match {
  const Builtin *row;
  NumberClass number_class;
  const struct Match *next; // another with that meaning
} Match;

typedef enum Meaning { MEANS_OP = 1, MEANS_EXTENDED, MEANS_VARIABLE } Meaning;

// Whether it is one of Intel's reads and writes of a block, in memory or in an image.
static inline bool moves_block(SpvOp op) {
  return op >= SpvOpSubgroupBlockReadINTEL && op <= SpvOpSubgroupImageBlockWriteINTEL;
}

const Match *rows_for(Importer *r, Meaning meaning, uint32_t value);
// Gives each argument the sign that the row's function has in OpenCL C.
void apply_signature(const Match *match, Call *call);

// opencl.c, synchronisation.c and images.c. Each returns NULL if OpenCL C cannot say the current
// instruction.

LLVMValueRef call_opencl(Importer *r);
LLVMValueRef call_synchronisation(Importer *r);
LLVMValueRef call_image_function(Importer *r);
// Whether the current instruction is an image's read or write of unsigned texels.
bool has_unsigned_texels(Importer *r);
// Marks the module if the instruction moves integers and does not say whether they are signed.
void note_signless_texels(Importer *r);
