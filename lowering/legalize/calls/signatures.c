// Makes parameters and results legal, so that the passes which split types can each work inside
// one function. A value travels in a carrier: a legal type that depends on its own type alone, so
// separately translated modules agree. The conversions at both ends are ordinary instructions,
// which those passes later remove.
//
//   i33 -> i64      i128 -> <2 x i64>      <5 x i33> -> { <4 x i64>, i64 }
//
// A kernel's caller is the host, which passes the bytes of the original type, so such a parameter
// becomes a struct of those bytes, passed by value.
//
// Parameters beyond SPIR-V's limit travel together, as a struct in the last place.
#include "lowering/legalize/expand.h"

#include "analysis/callee.h"
#include "lowering/build/calls.h"
#include "lowering/build/members.h"
#include "lowering/legalize/memory/storage.h"
#include "lowering/legalize/refusals.h"

enum { PACK = MOST_PARAMETERS - 1 }; // the position of that struct

static bool is_illegal(Unit *unit, LLVMTypeRef type) {
  return type_needs(unit, type) & ILLEGAL_TYPE;
}

static bool travels_in_pieces(Unit *unit, LLVMTypeRef type) {
  return type_needs(unit, type) & (NEED_AGGREGATES | NEED_VECTORS);
}

// The piece of an aggregate or a vector that starts at member or lane `first`.
static LLVMValueRef build_piece(Unit *unit, LLVMValueRef whole, unsigned first) {
  if (is_aggregate(LLVMTypeOf(whole)))
    return LLVMBuildExtractValue(unit->builder, whole, first, "");
  unsigned lanes = lanes_from(unit, LLVMTypeOf(whole), first);
  return lanes > 1 ? build_slice(unit, whole, (int)first, 1, lanes)
                   : build_lane(unit, whole, first);
}

static unsigned members_in(LLVMTypeRef whole, LLVMValueRef piece) {
  return is_aggregate(whole) ? 1 : lanes_of(LLVMTypeOf(piece));
}

// A packed struct is laid out naturally whatever the data layout says.
static LLVMValueRef build_struct(Unit *unit, Values members) {
  LLVMTypeRef *types = arena_array(&unit->scratch, LLVMTypeRef, members.count);
  for (uint32_t i = 0; i < members.count; i++)
    types[i] = LLVMTypeOf(members.items[i]);
  LLVMTypeRef type = LLVMStructTypeInContext(unit->llvm, types, members.count, false);
  if (is_illegal(unit, type))
    type = LLVMStructTypeInContext(unit->llvm, types, members.count, true);
  LLVMValueRef whole = LLVMGetPoison(type);
  for (uint32_t i = 0; i < members.count; i++)
    whole = LLVMBuildInsertValue(unit->builder, whole, members.items[i], i, "");
  return whole;
}

static unsigned padded_width(const Unit *unit, LLVMTypeRef type) {
  unsigned width = width_of(unit, type);
  return width < 32 ? 32 : (width + 63) / 64 * 64;
}

static LLVMTypeRef limbs_of(const Unit *unit, LLVMTypeRef type) {
  return LLVMVectorType(unit->i64, padded_width(unit, type) / 64);
}

// NOLINTBEGIN(misc-no-recursion): these types nest at most MOST_NESTING deep.
static LLVMValueRef build_packed(Unit *unit, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  if (!is_illegal(unit, type))
    return value;
  if (!size_of(unit, type))
    return LLVMConstNull(unit->i32);
  if (travels_in_pieces(unit, type)) {
    Values pieces = {0};
    for (unsigned first = 0; first < member_count(type);) {
      LLVMValueRef piece = build_piece(unit, value, first);
      vec_push(&unit->scratch, &pieces, build_packed(unit, piece));
      first += members_in(type, piece);
    }
    return build_struct(unit, pieces);
  }
  value = build_resize(unit, build_bits(unit, value), padded_width(unit, type), false);
  return width_of(unit, type) > 64
             ? build_packed(unit, LLVMBuildBitCast(unit->builder, value, limbs_of(unit, type), ""))
             : value;
}

static LLVMValueRef build_unpacked(Unit *unit, LLVMValueRef carrier, LLVMTypeRef type) {
  LLVMValueRef whole = LLVMGetPoison(type);
  if (!is_illegal(unit, type))
    return carrier;
  if (!size_of(unit, type))
    return whole;
  if (travels_in_pieces(unit, type)) {
    for (unsigned i = 0, first = 0; first < member_count(type); i++) {
      LLVMTypeRef piece_type = LLVMTypeOf(build_piece(unit, LLVMGetPoison(type), first));
      LLVMValueRef piece =
          build_unpacked(unit, LLVMBuildExtractValue(unit->builder, carrier, i, ""), piece_type);
      whole = is_aggregate(type) ? LLVMBuildInsertValue(unit->builder, whole, piece, first, "")
                                 : build_with_slice(unit, whole, first, piece);
      first += members_in(type, piece);
    }
    return whole;
  }
  if (width_of(unit, type) > 64)
    carrier = LLVMBuildBitCast(unit->builder, build_unpacked(unit, carrier, limbs_of(unit, type)),
                               LLVMIntTypeInContext(unit->llvm, padded_width(unit, type)), "");
  return build_from_bits(unit, build_resize(unit, carrier, width_of(unit, type), false), type);
}
// NOLINTEND(misc-no-recursion)

// Packing a constant folds, and so builds nothing.
static LLVMTypeRef carrier_of(Unit *unit, LLVMValueRef function, LLVMTypeRef type) {
  if (!is_illegal(unit, type) || !check_type(unit, function, type) ||
      !check_unrollable(unit, function, type))
    return type;
  LLVMTypeRef carrier = LLVMTypeOf(build_packed(unit, LLVMGetPoison(type)));
  check_type(unit, function, carrier);
  return carrier;
}

// OpenCL C passes only structs in memory, so any other type is wrapped in one.
static void pass_by_value(Unit *unit, LLVMValueRef function_or_call, unsigned index,
                          LLVMTypeRef type) {
  LLVMTypeRef stored = storage_type(unit, type);
  if (!is_struct(stored))
    stored = LLVMStructTypeInContext(unit->llvm, &stored, 1, false);
  if (!attribute_of(function_or_call, index + 1, "align"))
    set_attribute(function_or_call, index + 1,
                  LLVMCreateEnumAttribute(unit->llvm, attribute_kind("align"),
                                          LLVMABIAlignmentOfType(unit->layout, type)));
  set_attribute(function_or_call, index + 1,
                LLVMCreateTypeAttribute(unit->llvm, attribute_kind("byval"), stored));
}

static bool legalise_byval_types(Unit *unit, LLVMValueRef function) {
  bool changed = false;
  for (unsigned i = 0; i < LLVMCountParams(function); i++) {
    LLVMTypeRef type = byval_type(function, i);
    if (!type || (is_struct(type) && !type_needs(unit, type)) ||
        !check_storable(unit, function, type))
      continue;
    pass_by_value(unit, function, i, type);
    Values calls = calls_of(unit, function);
    vec_each(call, &calls)
      pass_by_value(unit, *call, i, type);
    changed = true;
  }
  return changed;
}

static void convert_body(Unit *unit, LLVMValueRef old, LLVMValueRef function) {
  build_after_allocas(unit, function);
  for (unsigned i = 0; i < LLVMCountParams(old); i++) {
    LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(old, i));
    LLVMValueRef value = LLVMGetParam(function, i);
    if (is_kernel(function) && LLVMTypeOf(value) != type) {
      pass_by_value(unit, function, i, type);
      value =
          build_load(unit, type, (Place){value, LLVMABIAlignmentOfType(unit->layout, type), false});
    } else {
      value = build_unpacked(unit, value, type);
    }
    LLVMReplaceAllUsesWith(LLVMGetParam(old, i), value);
  }
  each_block(block, function) {
    LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
    if (LLVMIsAReturnInst(last) && LLVMGetNumOperands(last)) {
      build_before(unit, last);
      LLVMSetOperand(last, 0, build_packed(unit, operand(last, 0)));
    }
  }
}

static void convert_call(Unit *unit, LLVMValueRef old, LLVMValueRef function) {
  build_before(unit, old);
  Values arguments = arguments_of(unit, old);
  vec_each(argument, &arguments)
    *argument = build_packed(unit, *argument);
  LLVMValueRef call = build_call_like(unit, old, function, arguments);
  replace_instruction(old, is_void(LLVMTypeOf(old)) ? call
                                                    : build_unpacked(unit, call, LLVMTypeOf(old)));
}

// Adapts the old function's body, or a call of it, to the new function.
typedef void Adapter(Unit *unit, LLVMValueRef old, LLVMValueRef function);

static LLVMValueRef change_signature(Unit *unit, LLVMValueRef old, LLVMTypeRef result,
                                     Types parameters, Adapter *adapt_body, Adapter *adapt_call) {
  LLVMValueRef function = retype_function(unit, old, result, parameters);
  if (LLVMIsDeclaration(function))
    mark_as_import(unit, function);
  else
    adapt_body(unit, old, function);
  Values calls = calls_of(unit, old);
  vec_each(call, &calls)
    adapt_call(unit, *call, function);
  retire_function(old, function);
  return function;
}

// Returns the function that takes the place of `old`, which may be `old` itself.
static LLVMValueRef legalise_signature(Unit *unit, LLVMValueRef old) {
  LLVMTypeRef signature = LLVMGlobalGetValueType(old);
  LLVMTypeRef result = carrier_of(unit, old, LLVMGetReturnType(signature));
  bool differs = result != LLVMGetReturnType(signature);
  Types parameters = parameter_types(unit, old);
  vec_each(type, &parameters) {
    LLVMTypeRef given = *type;
    if (!is_kernel(old))
      *type = carrier_of(unit, old, given);
    else if (type_needs(unit, given) && check_storable(unit, old, given))
      *type = LLVMPointerTypeInContext(unit->llvm, SPACE_FUNCTION);
    differs |= *type != given;
  }
  if (!differs || unit->error)
    return old;
  return change_signature(unit, old, result, parameters, convert_body, convert_call);
}

static void pack_last_arguments(Unit *unit, LLVMValueRef old, LLVMValueRef function) {
  build_before(unit, old);
  Values arguments = arguments_of(unit, old);
  LLVMValueRef pack = LLVMGetPoison(LLVMTypeOf(LLVMGetLastParam(function)));
  for (unsigned i = PACK; i < arguments.count; i++)
    pack = LLVMBuildInsertValue(unit->builder, pack, arguments.items[i], i - PACK, "");
  arguments.items[PACK] = pack;
  arguments.count = PACK + 1;
  replace_instruction(old, build_call_like(unit, old, function, arguments));
}

static void unpack_last_parameters(Unit *unit, LLVMValueRef old, LLVMValueRef function) {
  build_after_allocas(unit, function);
  for (unsigned i = 0; i < LLVMCountParams(old); i++)
    LLVMReplaceAllUsesWith(
        LLVMGetParam(old, i),
        i < PACK ? LLVMGetParam(function, i)
                 : LLVMBuildExtractValue(unit->builder, LLVMGetLastParam(function), i - PACK, ""));
}

// No struct can hold an image or a sampler.
static bool can_pack(LLVMValueRef function) {
  for (unsigned i = PACK; i < LLVMCountParams(function); i++)
    if (LLVMGetTypeKind(LLVMTypeOf(LLVMGetParam(function, i))) == LLVMTargetExtTypeKind)
      return false;
  return !is_kernel(function);
}

// Returns the function that takes the place of `old`, which may be `old` itself.
static LLVMValueRef limit_parameters(Unit *unit, LLVMValueRef old) {
  if (LLVMCountParams(old) <= MOST_PARAMETERS || !can_pack(old))
    return old;
  Types parameters = parameter_types(unit, old);
  for (unsigned i = PACK; i < parameters.count && !LLVMIsDeclaration(old); i++)
    copy_byval_parameter(unit, old, i);
  parameters.items[PACK] =
      LLVMStructTypeInContext(unit->llvm, parameters.items + PACK, parameters.count - PACK, false);
  parameters.count = PACK + 1;
  return change_signature(unit, old, LLVMGetReturnType(LLVMGlobalGetValueType(old)), parameters,
                          unpack_last_parameters, pack_last_arguments);
}

static bool has_free_signature(Unit *unit, LLVMValueRef function) {
  if (LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)))
    return false;
  return !LLVMIsDeclaration(function) || (LLVMGetFirstUse(function) && !is_kernel(function) &&
                                          callee_of(unit, function)->form == FORM_FUNCTION);
}

static PassStatus legalise_signatures(Unit *unit) {
  bool changed = false;
  each_function(function, unit->module) {
    if (!has_free_signature(unit, function))
      continue;
    changed |= legalise_byval_types(unit, function);
    LLVMValueRef limited = limit_parameters(unit, function);
    changed |= limited != function;
    function = legalise_signature(unit, limited);
    changed |= function != limited;
  }
  return changed_if(changed);
}

const Pass signatures_pass = {.name = "signatures", .on_module = legalise_signatures};
