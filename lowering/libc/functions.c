#include "lowering/libc/functions.h"

#define MATHS(name, signature) {name, signature, BY_BUILTIN, NULL}
#define STRINGS(name, signature) {name, signature, BY_LIBRARY, NULL}

// Each name is for double, and with an f after it for float.
static const LibraryFunction maths[] = {
    MATHS("acos", "rr"),
    MATHS("acosh", "rr"),
    MATHS("acospi", "rr"),
    MATHS("asin", "rr"),
    MATHS("asinh", "rr"),
    MATHS("asinpi", "rr"),
    MATHS("atan", "rr"),
    MATHS("atanh", "rr"),
    MATHS("atanpi", "rr"),
    MATHS("cbrt", "rr"),
    MATHS("cos", "rr"),
    MATHS("cosh", "rr"),
    MATHS("cospi", "rr"),
    MATHS("erf", "rr"),
    MATHS("erfc", "rr"),
    MATHS("exp", "rr"),
    MATHS("exp2", "rr"),
    MATHS("exp10", "rr"),
    MATHS("expm1", "rr"),
    MATHS("lgamma", "rr"),
    MATHS("log", "rr"),
    MATHS("log2", "rr"),
    MATHS("log10", "rr"),
    MATHS("log1p", "rr"),
    MATHS("logb", "rr"),
    MATHS("rsqrt", "rr"),
    MATHS("sin", "rr"),
    MATHS("sinh", "rr"),
    MATHS("sinpi", "rr"),
    MATHS("tan", "rr"),
    MATHS("tanh", "rr"),
    MATHS("tanpi", "rr"),
    MATHS("tgamma", "rr"),
    MATHS("atan2", "rrr"),
    MATHS("atan2pi", "rrr"),
    MATHS("fdim", "rrr"),
    MATHS("fmod", "rrr"),
    MATHS("hypot", "rrr"),
    MATHS("nextafter", "rrr"),
    MATHS("pow", "rrr"),
    MATHS("remainder", "rrr"),
    MATHS("ilogb", "ir"),
    MATHS("frexp", "rrp"),
    MATHS("modf", "rrp"),
    MATHS("remquo", "rrrp"),
    MATHS("sincos", "vrpp"),
    {"ceil", "rr", BY_INTRINSIC, "llvm.ceil"},
    {"copysign", "rrr", BY_INTRINSIC, "llvm.copysign"},
    {"fabs", "rr", BY_INTRINSIC, "llvm.fabs"},
    {"floor", "rr", BY_INTRINSIC, "llvm.floor"},
    {"fma", "rrrr", BY_INTRINSIC, "llvm.fma"},
    {"fmax", "rrr", BY_INTRINSIC, "llvm.maxnum"},
    {"fmin", "rrr", BY_INTRINSIC, "llvm.minnum"},
    {"ldexp", "rri", BY_INTRINSIC, "llvm.ldexp"},
    {"llrint", "nr", BY_INTRINSIC, "llvm.llrint"},
    {"llround", "nr", BY_INTRINSIC, "llvm.llround"},
    {"lrint", "nr", BY_INTRINSIC, "llvm.lrint"},
    {"lround", "nr", BY_INTRINSIC, "llvm.lround"},
    {"nearbyint", "rr", BY_INTRINSIC, "llvm.nearbyint"},
    {"rint", "rr", BY_INTRINSIC, "llvm.rint"},
    {"round", "rr", BY_INTRINSIC, "llvm.round"},
    {"roundeven", "rr", BY_INTRINSIC, "llvm.roundeven"},
    {"scalbln", "rrn", BY_INTRINSIC, "llvm.ldexp"},
    {"scalbn", "rri", BY_INTRINSIC, "llvm.ldexp"},
    {"sqrt", "rr", BY_INTRINSIC, "llvm.sqrt"},
    {"trunc", "rr", BY_INTRINSIC, "llvm.trunc"},
    {0},
};

// In the names of operators, m stands for size_t, which is j where it has 32 bits.
#define OPERATORS(new, delete)                                                                     \
  {new "m", "hz", BY_NEW, "malloc"}, {new "mSt11align_val_t", "hzz", BY_NEW, "aligned_new"},       \
      {new "mRKSt9nothrow_t", "hz*", BY_ALLOCATING, "malloc"},                                     \
      {new "mSt11align_val_tRKSt9nothrow_t", "hzz*", BY_ALLOCATING, "aligned_new"},                \
      {delete, "vp*", BY_FREEING, "free"}

static const LibraryFunction others[] = {
    {"__mulsc3", "cffff", BY_LIBRARY, NULL},
    {"__divsc3", "cffff", BY_LIBRARY, NULL},
    {"__muldc3", "cdddd", BY_LIBRARY, NULL},
    {"__divdc3", "cdddd", BY_LIBRARY, NULL},
    {"__powisf2", "ffi", BY_INTRINSIC, "llvm.powi"},
    {"__powidf2", "ddi", BY_INTRINSIC, "llvm.powi"},
    {"lgamma_r", "ddp", BY_BUILTIN, NULL},
    {"lgammaf_r", "ffp", BY_BUILTIN, "lgamma_r"},
    {"abs", "ii", BY_BUILTIN, "s_abs"},
    {"labs", "zz", BY_BUILTIN, "s_abs"},
    {"llabs", "nn", BY_BUILTIN, "s_abs"},

    {"memcpy", "1ppz", BY_COPYING, "llvm.memcpy"},
    {"memmove", "1ppz", BY_COPYING, "llvm.memmove"},
    {"memset", "1piz", BY_COPYING, "llvm.memset"},
    {"bcmp", "issz", BY_LIBRARY, "memcmp"},
    STRINGS("memchr", "1siz"),
    STRINGS("memcmp", "issz"),
    STRINGS("stpcpy", "1ps"),
    STRINGS("strcat", "1ps"),
    STRINGS("strchr", "1si"),
    STRINGS("strcmp", "iss"),
    STRINGS("strcpy", "1ps"),
    STRINGS("strcspn", "zss"),
    STRINGS("strlen", "zs"),
    STRINGS("strncat", "1psz"),
    STRINGS("strncmp", "issz"),
    STRINGS("strncpy", "1psz"),
    STRINGS("strnlen", "zsz"),
    STRINGS("strpbrk", "1ss"),
    STRINGS("strrchr", "1si"),
    STRINGS("strspn", "zss"),
    STRINGS("strstr", "1ss"),

    {"malloc", "hz", BY_ALLOCATING, NULL},
    {"calloc", "hzz", BY_ALLOCATING, NULL},
    {"realloc", "hpz", BY_ALLOCATING, NULL},
    {"aligned_alloc", "hzz", BY_ALLOCATING, NULL},
    {"free", "vp", BY_FREEING, NULL},
    OPERATORS("_Znw", "_Zdl"),
    OPERATORS("_Zna", "_Zda"),

    {"__assert_fail", "vssns", BY_ASSERTION, NULL},            // glibc and HIP
    {"__assertfail", "vssns*", BY_ASSERTION, NULL},            // CUDA
    {"__devicelib_assert_fail", "vssns*", BY_ASSERTION, NULL}, // SYCL
    {"_wassert", "v*", BY_TRAP, "assertion failed"},
    {"abort", "v", BY_TRAP, "abort"},
    {"_ZSt9terminatev", "v", BY_TRAP, "std::terminate"},
    {"__cxa_pure_virtual", "v*", BY_TRAP, "call of a pure virtual function"},
    {"__cxa_deleted_virtual", "v*", BY_TRAP, "call of a deleted virtual function"},
    {"_ZSt21__glibcxx_assert_fail", "v*", BY_TRAP, "assertion failed in the C++ library"},
    {"_ZSt__throw_", "v*", BY_TRAP, "exception in the C++ library"},
    {0},
};

// After its void pointer it may take a size, an alignment and std::nothrow, but nothing else.
static bool is_usual_delete(const char *name) {
  static const char *const parts[] = {"m", "j", "St11align_val_t", "RKSt9nothrow_t"};
  const char *rest = strchr(name, 'v');
  if (!rest)
    return false;
  rest++;
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    rest += starts_with(rest, parts[i]) ? strlen(parts[i]) : 0;
  return !*rest;
}

// The name that the table has for a family of mangled ones.
static const char *stem_of(Unit *unit, const char *name) {
  if ((starts_with(name, "_ZdlP") || starts_with(name, "_ZdaP")) && is_usual_delete(name))
    return arena_text(&unit->scratch, name, strlen("_Zdl"));
  if (starts_with(name, "_Znwj") || starts_with(name, "_Znaj"))
    return arena_printf(&unit->scratch, "%.4sm%s", name, name + 5);
  if (starts_with(name, "_ZSt21__glibcxx_assert_fail"))
    return "_ZSt21__glibcxx_assert_fail";
  if (starts_with(name, "_ZSt") &&
      starts_with(name + 4 + strspn(name + 4, "0123456789"), "__throw_"))
    return "_ZSt__throw_";
  return name;
}

static bool fits_letter(const Unit *unit, char letter, LLVMTypeRef type) {
  switch (letter) {
  case 'v':
    return is_void(type);
  case 'i':
    return type == unit->i32;
  case 'z':
    return type == unit->size_type;
  case 'n':
    return type == unit->i32 || type == unit->i64;
  case 'f':
    return LLVMGetTypeKind(type) == LLVMFloatTypeKind;
  case 'd':
    return LLVMGetTypeKind(type) == LLVMDoubleTypeKind;
  default:
    return is_pointer(type);
  }
}

static bool is_pair_of(const Unit *unit, char letter, LLVMTypeRef type) {
  return (is_aggregate(type) || is_vector(type)) && member_count(type) == 2 &&
         fits_letter(unit, letter, member_type(type, 0)) &&
         member_type(type, 0) == member_type(type, 1);
}

// A complex result is a pair, or else goes to memory that a first parameter points at.
static bool fits(const Unit *unit, LLVMValueRef declaration, const char *signature, char real) {
  LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(declaration));
  LLVMValueRef parameter = LLVMGetFirstParam(declaration);
  if (*signature != 'c') {
    if (!fits_letter(unit, *signature == 'r' ? real : *signature, result))
      return false;
  } else if (is_void(result) && parameter && is_pointer(LLVMTypeOf(parameter))) {
    parameter = LLVMGetNextParam(parameter);
  } else if (!is_pair_of(unit, signature[1], result)) {
    return false;
  }
  for (signature++; *signature && *signature != '*'; signature++) {
    if (!parameter ||
        !fits_letter(unit, *signature == 'r' ? real : *signature, LLVMTypeOf(parameter)))
      return false;
    parameter = LLVMGetNextParam(parameter);
  }
  return *signature || !parameter;
}

const LibraryFunction *library_function_for(Unit *unit, LLVMValueRef declaration) {
  const char *name = stem_of(unit, name_of(declaration));
  for (const LibraryFunction *row = others; row->name; row++)
    if (*row->name == *name && strcmp(row->name, name) == 0)
      return fits(unit, declaration, row->signature, 0) ? row : NULL;
  for (const LibraryFunction *row = maths; *name != '_' && row->name; row++) {
    const char *suffix = starts_with(name, row->name) ? name + strlen(row->name) : "?";
    if (!*suffix || strcmp(suffix, "f") == 0)
      return fits(unit, declaration, row->signature, *suffix ? 'f' : 'd') ? row : NULL;
  }
  return NULL;
}
