// Shorthand for the rows of a dialect's table. Each macro takes a name, what the name means, and
// then a signature (see analysis/signature.h) and any other fields of a Builtin.
#pragma once

#include "import/dialects.h"

#define ROW(spelling, its_form, its_classes, ...)                                                  \
  {.name = (spelling), .form = FORM_##its_form, .classes = (its_classes), __VA_ARGS__}
#define OP(name) .op = {SpvOp##name, SpvOp##name, SpvOp##name}

// Common signatures.
#define UNARY RETURNS(GENTYPE), TAKES(GENTYPE)
#define BINARY RETURNS(GENTYPE), TAKES(GENTYPE, GENTYPE)
#define TERNARY RETURNS(GENTYPE), TAKES(GENTYPE, GENTYPE, GENTYPE)
#define CLASS_TEST RETURNS(TRUTH_PER_LANE_OF_FIRST), TAKES(NUMBERS)
#define COMPARISON RETURNS(TRUTH_PER_LANE_OF_FIRST), TAKES(NUMBERS, LIKE_FIRST)
#define OLD_UPDATE RETURNS(NUMBER), TAKES(POINTER, LIKE_RESULT)
#define C11_UPDATE OLD_UPDATE, MAY_TAKE(INTEGER, INTEGER)

// Instructions of OpenCL.std: for floats, for signed and unsigned integers, or for all three.
#define STD(f, s, u) .extended = {OpenCLstd_##f, OpenCLstd_##s, OpenCLstd_##u}
#define MATHS(name, f, ...) ROW(name, EXTENDED, FOR_FLOATS, STD(f, f, f), __VA_ARGS__)
#define BY_SIGN(name, s, u, ...) ROW(name, EXTENDED, FOR_INTEGERS, STD(s, s, u), __VA_ARGS__)
#define BY_CLASS(name, f, s, u, ...) ROW(name, EXTENDED, FOR_ALL, STD(f, s, u), __VA_ARGS__)
#define EXTENDED(name, op, ...) BY_CLASS(name, op, op, op, __VA_ARGS__)
#define VECTOR_MEMORY(name, op, ...) ROW(name, VECTOR_MEMORY, FOR_ALL, STD(op, op, op), __VA_ARGS__)

// Core instructions and built-in variables.
#define INSTRUCTION(name, op, ...) ROW(name, RECIPE, FOR_ALL, OP(op), __VA_ARGS__)
#define RELATIONAL(name, op, ...) ROW(name, RELATIONAL, FOR_FLOATS, OP(op), __VA_ARGS__)
#define INTEL_SUB_GROUP(name, op, ...)                                                             \
  INSTRUCTION("intel_sub_group_" name, Subgroup##op##INTEL, .scope = SpvScopeSubgroup, __VA_ARGS__)
#define WORK_ITEM(name, builtin, ...)                                                              \
  ROW(name, WORK_ITEM, FOR_ALL, .variable = SpvBuiltIn##builtin, __VA_ARGS__)

// Operations of LLVM's atomicrmw.
#define RMW(f, s, u) .update = {LLVMAtomicRMWBinOp##f, LLVMAtomicRMWBinOp##s, LLVMAtomicRMWBinOp##u}
#define UPDATE(name, form, f, s, u, ...) ROW(name, form, FOR_ALL, RMW(f, s, u), __VA_ARGS__)
#define INTEGER_UPDATE(name, form, op, ...)                                                        \
  ROW(name, form, FOR_INTEGERS, RMW(op, op, op), __VA_ARGS__)

// Reductions and scans. A clustered one also takes the size of a cluster.
#define REDUCTION(name, f, s, u, steps, ...)                                                       \
  ROW(name, RECIPE, FOR_ALL, .op = {SpvOpGroup##f, SpvOpGroup##s, SpvOpGroup##u},                  \
      .recipe = ADDS_SCOPE | ADDS_GROUP_OPERATION | (steps), __VA_ARGS__)
#define WHOLE_GROUP(result) RETURNS(result), TAKES(LIKE_RESULT)
#define CLUSTER(result)                                                                            \
  RETURNS(result), TAKES(LIKE_RESULT, INTEGER), .group_operation = SpvGroupOperationClusteredReduce
#define GROUP_ARITHMETIC(name, f, s, u) REDUCTION(name, f, s, u, 0, WHOLE_GROUP(GENTYPE))
#define GROUP_BITWISE(name, op) REDUCTION(name, op, op, op, 0, WHOLE_GROUP(INTEGERS))
#define GROUP_LOGICAL(name, op)                                                                    \
  REDUCTION(name, op, op, op, TAKES_BOOL | GIVES_BOOL, WHOLE_GROUP(TRUTH))
#define CLUSTERED_ARITHMETIC(name, f, s, u) REDUCTION(name, f, s, u, 0, CLUSTER(GENTYPE))
#define CLUSTERED_BITWISE(name, op) REDUCTION(name, op, op, op, 0, CLUSTER(INTEGERS))
#define CLUSTERED_LOGICAL(name, op)                                                                \
  REDUCTION(name, op, op, op, TAKES_BOOL | GIVES_BOOL, CLUSTER(TRUTH))
