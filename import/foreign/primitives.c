// What formulas can call, beside single instructions and builtins.
#include "analysis/memory_model.h"
#include "analysis/origin.h"
#include "import/foreign/formula.h"
#include "lowering/build/flow.h"

typedef LLVMValueRef Primitive(Site *site, LLVMTypeRef type, const LLVMValueRef *in, int variant);

static LLVMValueRef resize(Site *site, LLVMTypeRef type, const LLVMValueRef *in, int is_signed) {
  return LLVMBuildIntCast2(site->unit->builder, in[0],
                           shaped_like(scalar_of(type), LLVMTypeOf(in[0])), is_signed, "");
}

typedef enum Simple {
  SELECT,
  NEGATE,
  FLOAT_CAST,
  LANE,
  PAIR,
  VALUE,
  LOAD,
  STORE,
  COUNT_ZEROS
} Simple;

static LLVMValueRef simple(Site *site, LLVMTypeRef type, const LLVMValueRef *in, int which) {
  Unit *unit = site->unit;
  switch ((Simple)which) {
  case SELECT:
    return build_select(unit, in[0], in[1], in[2]);
  case NEGATE:
    return LLVMBuildFNeg(unit->builder, in[0], "");
  case FLOAT_CAST:
    return LLVMBuildFPCast(unit->builder, in[0], type, "");
  case LANE:
    return LLVMBuildExtractElement(unit->builder, in[0], in[1], "");
  case PAIR:
    return build_pair(unit, in[0], in[1]);
  case VALUE: // of a pair
    return LLVMBuildExtractValue(unit->builder, in[0], 0, "");
  case LOAD:
    return LLVMBuildLoad2(unit->builder, type, in[0], "");
  case STORE:
    return LLVMBuildStore(unit->builder, in[1], in[0]);
  default:
    return build_zero_count(unit, "llvm.ctlz", in[0]);
  }
}

// The threads of the scope wait for each other, and then see each other's stores.
static LLVMValueRef barrier(Site *site, LLVMTypeRef type, const LLVMValueRef *in, int scope) {
  (void)type, (void)in;
  enum {
    STORAGE = SpvMemorySemanticsWorkgroupMemoryMask | SpvMemorySemanticsCrossWorkgroupMemoryMask
  };
  Unit *unit = site->unit;
  build_work_group_barrier(unit, (SpvScope)scope, STORAGE);
  LLVMValueRef call = LLVMGetPreviousInstruction(site->call);
  LLVMSetOperand(call, 0, const_integer(unit->i32, scope));
  site->uses_warp |= scope == SpvScopeSubgroup;
  return call;
}

// (kind, mask)
static LLVMValueRef mark_members(Site *site, LLVMTypeRef type, const LLVMValueRef *in, int unused) {
  (void)type, (void)unused;
  return build_named_call(site->unit, MEMBERS_MARK, LLVMVoidTypeInContext(site->unit->llvm),
                          ARGUMENTS(in[0], in[1]));
}

static LLVMValueRef with_scope(Site *site, LLVMValueRef atomic, LLVMValueRef scope) {
  LLVMSetAtomicSyncScopeID(atomic,
                           sync_scope_id(site->unit, (SpvScope)LLVMConstIntGetZExtValue(scope)));
  return atomic;
}

// (scope)
static LLVMValueRef fence(Site *site, LLVMTypeRef type, const LLVMValueRef *in, int order) {
  (void)type;
  return with_scope(site, LLVMBuildFence(site->unit->builder, (LLVMAtomicOrdering)order, false, ""),
                    in[0]);
}

// (pointer, value, scope). These atomics are relaxed, as CUDA's are.
static LLVMValueRef update(Site *site, LLVMTypeRef type, const LLVMValueRef *in, int operation) {
  (void)type;
  return with_scope(site,
                    LLVMBuildAtomicRMW(site->unit->builder, (LLVMAtomicRMWBinOp)operation, in[0],
                                       in[1], LLVMAtomicOrderingMonotonic, false),
                    in[2]);
}

// (pointer, expected, value, scope)
static LLVMValueRef exchange(Site *site, LLVMTypeRef type, const LLVMValueRef *in, int member) {
  (void)type;
  LLVMBuilderRef builder = site->unit->builder;
  LLVMValueRef pair =
      LLVMBuildAtomicCmpXchg(builder, in[0], in[1], in[2], LLVMAtomicOrderingMonotonic,
                             LLVMAtomicOrderingMonotonic, false);
  return LLVMBuildExtractValue(builder, with_scope(site, pair, in[3]), (unsigned)member, "");
}

// (generic pointer): the same as a pointer of `type`, or null if it leads to another space.
static LLVMValueRef checked_cast(Site *site, LLVMTypeRef type, const LLVMValueRef *in, int unused) {
  (void)unused;
  Unit *unit = site->unit;
  unsigned space = LLVMGetPointerAddressSpace(type);
  SpvStorageClass storage =
      space == SPACE_LOCAL ? SpvStorageClassWorkgroup : SpvStorageClassCrossWorkgroup;
  storage = space == SPACE_FUNCTION ? SpvStorageClassFunction : storage;
  return build_named_call(unit, "__spirv_GenericCastToPtrExplicit", type,
                          ARGUMENTS(in[0], const_integer(unit->i32, storage)));
}

static LLVMValueRef in_space(Site *site, LLVMTypeRef type, const LLVMValueRef *in, int space) {
  type = LLVMPointerTypeInContext(site->unit->llvm, (unsigned)space);
  return LLVMBuildIsNotNull(site->unit->builder, checked_cast(site, type, in, 0), "");
}

// The steps of folds. In each, `a` is the result so far, `b` the value of step `c`, and `d` the
// fold's own first argument.
typedef enum Fold { ADD, AND, OR, XOR, SMIN, SMAX, UMIN, UMAX, MATCH } Fold;
static const char *const steps[] = {
    [ADD] = "add(a, b)",
    [AND] = "and(a, b)",
    [OR] = "or(a, b)",
    [XOR] = "xor(a, b)",
    [SMIN] = "llvm.smin(a, b)",
    [SMAX] = "llvm.smax(a, b)",
    [UMIN] = "llvm.umin(a, b)",
    [UMAX] = "llvm.umax(a, b)",
    [MATCH] = "or(a, shl(zext:i(eq(b, d)), c))",
};

static LLVMValueRef with(Site *site, const char *text, LLVMValueRef *in, unsigned count) {
  return build_formula(site, text, LLVMTypeOf(in[0]), (Values){in, count, count});
}

// (value, mask, start): folds the values of the lanes in the mask. A sub-group's own reduction
// would not do, since lanes with different masks may run it together.
static LLVMValueRef fold_lanes(Site *site, LLVMTypeRef type, const LLVMValueRef *in, int step) {
  (void)type;
  Unit *unit = site->unit;
  Loop loop = open_loop(unit, site->call);
  LLVMValueRef lane = loop_variable(unit, &loop, const_integer(unit->i32, 0));
  LLVMValueRef sum = loop_variable(unit, &loop, build_resize(unit, in[2], 32, true));
  loop_while(unit, &loop, with(site, "ult(a, W)", ARGUMENTS(lane)));
  LLVMValueRef value = with(site, "shuffle(a, b)", ARGUMENTS(in[0], lane));
  LLVMValueRef next = with(site, steps[step], ARGUMENTS(sum, value, lane, in[0]));
  loop_carry(unit, sum,
             with(site, "select(zext:b(lshr(a, b)), c, d)", ARGUMENTS(in[1], lane, next, sum)));
  loop_carry(unit, lane, build_op_by(unit, LLVMAdd, lane, 1));
  close_loop(unit, &loop);
  return sum;
}

// (count, pointer): the length of the vector of `type`s that is there.
static LLVMValueRef norm(Site *site, LLVMTypeRef type, const LLVMValueRef *in, int start) {
  Unit *unit = site->unit;
  Loop loop = open_loop(unit, site->call);
  LLVMValueRef index = loop_variable(unit, &loop, const_integer(unit->i32, start));
  LLVMValueRef length = loop_variable(unit, &loop, LLVMConstNull(type));
  loop_while(unit, &loop, build_icmp(unit, LLVMIntSLT, index, in[0]));
  LLVMValueRef at = LLVMBuildGEP2(unit->builder, type, in[1], &index, 1, "");
  loop_carry(unit, length, with(site, "ocl.hypot(a, load:T(b))", ARGUMENTS(length, at)));
  loop_carry(unit, index, build_op_by(unit, LLVMAdd, index, 1));
  close_loop(unit, &loop);
  return length;
}

// The arguments are built for their effects, and the first is the result.
static LLVMValueRef pick(Site *site, LLVMTypeRef type, const LLVMValueRef *in, int index) {
  (void)site, (void)type;
  return in[index];
}

#define UPDATE(name, operation) {"atomic_" name, update, LLVMAtomicRMWBinOp##operation}

// Whether all, or any, of the elements of a vector differ from zero. It also takes a scalar.
static LLVMValueRef nonzero(Site *site, LLVMTypeRef type, const LLVMValueRef *in, int needs_all) {
  Unit *unit = site->unit;
  LLVMValueRef test = is_float(scalar_of(type))
                          ? build_fcmp(unit, LLVMRealONE, in[0], LLVMConstNull(type))
                          : build_icmp_to(unit, LLVMIntNE, in[0], 0);
  const char *reduction = needs_all ? "llvm.vector.reduce.and" : "llvm.vector.reduce.or";
  return is_vector(type) ? build_intrinsic(unit, reduction, unit->i1, ARGUMENTS(test)) : test;
}

static const struct {
  const char *name;
  Primitive *build;
  int variant;
} primitives[] = {
    {"zext", resize, false}, // these two also truncate
    {"sext", resize, true},
    {"select", simple, SELECT},
    {"fneg", simple, NEGATE},
    {"fpcast", simple, FLOAT_CAST},
    {"element", simple, LANE},
    {"value", simple, VALUE},
    {"pair", simple, PAIR},
    {"load", simple, LOAD},
    {"store", simple, STORE},
    {"clz", simple, COUNT_ZEROS},
    {"first", pick, 0},
    {"barrier", barrier, SpvScopeWorkgroup},
    {"warp_barrier", barrier, SpvScopeSubgroup},
    {"members", mark_members, 0},
    {"fence", fence, LLVMAtomicOrderingSequentiallyConsistent},
    UPDATE("add", Add),
    UPDATE("fadd", FAdd),
    UPDATE("exch", Xchg),
    UPDATE("and", And),
    UPDATE("or", Or),
    UPDATE("xor", Xor),
    UPDATE("min", Min),
    UPDATE("max", Max),
    UPDATE("umin", UMin),
    UPDATE("umax", UMax),
    UPDATE("inc", UIncWrap),
    UPDATE("dec", UDecWrap),
    {"atomic_cas", exchange, 0},
    {"is_private", in_space, SPACE_FUNCTION},
    {"is_global", in_space, SPACE_GLOBAL},
    {"is_local", in_space, SPACE_LOCAL},
    {"fold_add", fold_lanes, ADD},
    {"fold_and", fold_lanes, AND},
    {"fold_or", fold_lanes, OR},
    {"fold_xor", fold_lanes, XOR},
    {"fold_min", fold_lanes, SMIN},
    {"fold_max", fold_lanes, SMAX},
    {"fold_umin", fold_lanes, UMIN},
    {"fold_umax", fold_lanes, UMAX},
    {"fold_match", fold_lanes, MATCH},
    {"all_nonzero", nonzero, true},
    {"any_nonzero", nonzero, false},
    {"norm", norm, 0},
    {"checked_cast", checked_cast, 0},
};

LLVMValueRef build_primitive(Site *site, const char *name, LLVMTypeRef type, Values arguments) {
  for (size_t i = 0; i < COUNT_OF(primitives); i++)
    if (strcmp(primitives[i].name, name) == 0)
      return primitives[i].build(site, type, arguments.items, primitives[i].variant);
  return NULL;
}
