// The tables of another processor's functions. A row gives a function's meaning as a formula:
//
//   {"sad", "i:iii", "add(c, sub(llvm.smax(a, b), llvm.smin(a, b)))"}
//
// In a formula, `a` to `f` are the arguments and `W` is the size of a warp. A number takes the type
// of its neighbour. What is called may be
//   - an instruction or a comparison of LLVM, by its name there, or an intrinsic (llvm.*);
//   - a builtin of SPIR-V (spirv.*) or of OpenCL.std (ocl.*);
//   - a function of device/libc/reals.cl (libc.*);
//   - a primitive (primitives.c), or a row of the shared table (shared.c).
// The result has the type of the first argument, unless a letter follows, as in zext:l(a).
//
// The letters of types, in formulas and signatures:
//   v void   b i1   c i8   s i16   i i32   l i64   z size_t   q <4 x i32>
//   h half   x <2 x half>   f float   d double   p a pointer
//   R the row's result, of any type   T any type   F any floats   I any integer
// T, F and I are one type throughout a signature. In a formula, T is that of `a`.
#pragma once

#include "lowering/build/values.h"

typedef struct Formula {
  const char *names; // parted by |. One that ends in * stands for all that start so.
  const char *signature, *text;
} Formula;

// The call that is being replaced. The builder is before it.
typedef struct Site {
  Unit *unit;
  LLVMValueRef call;
  unsigned warp_size;
  bool uses_warp; // set once something depends on which work-items share a warp
} Site;

// The rows for arithmetic in one mode of rounding, which is SPIR-V's number for it. NAMES spells an
// operation, from its own name and the arguments that follow.
#define DIRECTED_ARITHMETIC(mode, NAMES, ...)                                                      \
  {NAMES("add", __VA_ARGS__), "F:FF", "libc.add(a, b, " #mode ")"},                                \
      {NAMES("sub", __VA_ARGS__), "F:FF", "libc.add(a, fneg(b), " #mode ")"},                      \
      {NAMES("mul", __VA_ARGS__), "F:FF", "libc.multiply(a, b, " #mode ")"},                       \
      {NAMES("fma", __VA_ARGS__), "F:FFF", "libc.fma(a, b, c, " #mode ")"},                        \
      {NAMES("div", __VA_ARGS__), "F:FF", "libc.divide(a, b, " #mode ")"},                         \
      {NAMES("rcp", __VA_ARGS__), "F:F", "libc.divide(1., a, " #mode ")"},                         \
      {NAMES("sqrt", __VA_ARGS__), "F:F", "libc.root(a, " #mode ")"}

// Tables end in a row without names.
extern const Formula shared_formulas[], maths_formulas[];

const Formula *find_formula(const Formula *table, const char *name);
LLVMTypeRef type_of_letter(const Unit *unit, char letter); // NULL unless it names one type
bool fits_call(const Site *site, const char *signature);
LLVMValueRef build_formula(Site *site, const char *text, LLVMTypeRef result, Values arguments);

// Builds the site's call by the first row of that name that fits its types; NULL if there is none.
LLVMValueRef build_from_table(Site *site, const Formula *table, const char *name);

// NULL if there is no primitive of that name.
LLVMValueRef build_primitive(Site *site, const char *name, LLVMTypeRef type, Values arguments);
