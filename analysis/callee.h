// What a called function is: a plain function, an intrinsic, or a builtin in OpenCL C's spelling or
// in that of SPIR-V-friendly IR (__spirv_*). Each name is decoded once.
#pragma once

#include "analysis/cache.h"
#include "spirv/builtins.h"
#include "spirv/grammar.h"

enum { NO_ROUNDING = -1 };

typedef struct Callee {
  Form form;
  uint32_t op;            // as the form defines it
  const char *name;       // demangled
  const Builtin *builtin; // NULL for what the grammar describes instead

  unsigned parameter_count; // of the declaration
  Parameter *parameters;
  bool passes_in_memory;    // it has a byval or sret parameter
  NumberClass number_class; // of the first parameter that has one
  NumberClass result_class; // where the name tells it, as in convert_uint and _Ruint

  int rounding; // an SpvFPRoundingMode, or NO_ROUNDING
  bool saturates;
  SpvScope scope; // Workgroup, unless the name says sub_group
  SpvGroupOperation group_operation;
} Callee;

const Callee *callee_of(Unit *unit, LLVMValueRef function);

// The same for a call; an indirect one gives FORM_FUNCTION.
const Callee *callee_of_call(Unit *unit, LLVMValueRef call);

// Keeps an import an import, even if the types that it is given happen to be a builtin's.
void mark_as_import(Unit *unit, LLVMValueRef declaration);

static inline bool is_builtin(const Callee *callee) { return callee->form > FORM_INTRINSIC; }

// Of the first or the second argument of an integer dot product.
static inline bool is_factor_signed(const Callee *callee, unsigned index) {
  if (callee->op & DOT_PACKED)
    return callee->op & (index ? DOT_SECOND_SIGNED : DOT_FIRST_SIGNED);
  return callee->parameters[index].number_class == CLASS_SIGNED;
}

// The letter of the callee's row for a parameter; see analysis/signature.h.
char parameter_letter(const Callee *callee, unsigned index);

// The SpvBuiltIn of a global called __spirv_BuiltIn<Name>, or NULL.
const GrammarEntry *builtin_variable_of(LLVMValueRef variable);
