// What a called function is: a plain function, an intrinsic or a builtin. A dialect of import/
// decodes each declaration's name, once, into this record, and everything else reads the record.
#pragma once

#include "analysis/cache.h"
#include "analysis/mangling.h"
#include "spirv/builtins.h"
#include "spirv/grammar.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/OpenCL.std.h>

typedef enum OpenCLstd_Entrypoints ExtendedOp;

enum { NO_ROUNDING = -1 };

// Where an image read or write has its arguments. The image is at 0, so 0 means that there is none.
typedef struct ImageArguments {
  uint8_t sampler, coordinate, texel;
  uint8_t details, detail_count; // a level, a sample's number or two gradients
} ImageArguments;

typedef struct Callee {
  Form form;
  const char *name; // demangled, for messages

  // The meaning. spirv/builtins.h says which of these each form sets.
  SpvOp op; // OpNop in the forms without one, so testing it needs no test of the form
  ExtendedOp extended;
  enum GLSLstd450 glsl;
  SpvBuiltIn variable;
  unsigned recipe; // RecipeSteps
  AtomicAction atomic;
  LLVMAtomicRMWBinOp update;
  SpvMemorySemanticsMask order;
  ImageArguments image;
  ImageSize image_size;
  IntegerDot dot;
  uint8_t dimensions;
  uint8_t block; // the position of the block's kernel, which its literal follows

  unsigned parameter_count; // of the declaration
  unsigned required_count;  // those that every overload has
  Parameter *parameters;
  bool passes_in_memory;    // it has a byval or sret parameter
  NumberClass number_class; // of the first parameter that has one
  NumberClass result_class; // where the name tells it, as in convert_uint and _Ruint

  int rounding; // an SpvFPRoundingMode, or NO_ROUNDING
  bool saturates;
  bool is_convergent; // the work-items of a group run it together
  SpvScope scope;     // of the group; see execution_scope
  SpvGroupOperation group_operation;
  uint8_t first_value; // the number of arguments that give the scope and the operation instead
} Callee;

const Callee *callee_of(Unit *unit, LLVMValueRef function);

// The same for a call; an indirect one gives FORM_FUNCTION.
const Callee *callee_of_call(Unit *unit, LLVMValueRef call);

// Keeps an import an import, even if the types that it is given happen to be a builtin's.
void mark_as_import(Unit *unit, LLVMValueRef declaration);

// The name under which a pass declares a FORM_HANDLE_ARGUMENT or a FORM_DESCRIPTOR. No function of
// the input has it: import renames any that does.
const char *name_of_form(Form form);

static inline bool is_builtin(const Callee *callee) { return callee->form > FORM_INTRINSIC; }

// The SpvBuiltIn of a global called __spirv_BuiltIn<Name>, or NULL.
const GrammarEntry *builtin_variable_of(LLVMValueRef variable);

// A declaration that is being decoded. Its callee already has what the mangling says.
typedef struct Decoder {
  Unit *unit;
  Arena *arena;
  LLVMValueRef function;
  LLVMTypeRef result;
  char *name;             // demangled; the dialect that claims it may cut it up
  bool has_builtin_types; // it is mangled, with only such types as builtins have
  Callee *callee;
} Decoder;

// One way to spell builtins. The unit has a list of them, which ends in NULL.
typedef struct Dialect {
  // Whether the name is this dialect's to decode. If so, and it is a builtin, fills in the callee.
  bool (*decode)(Decoder *decoder);
} Dialect;
