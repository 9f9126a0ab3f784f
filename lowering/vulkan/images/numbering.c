// Walks down from each kernel through the functions that use handles. A function gets a copy
// for each kernel, since an entry point may not mention another's descriptors, and within a budget
// for each list of handles that it is passed.
#include "analysis/call_tree.h"
#include "lowering/build/calls.h"
#include "lowering/build/copies.h"
#include "lowering/build/values.h"
#include "lowering/vulkan/choices.h"
#include "lowering/vulkan/images/images.h"
#include "utils/llvm/extras.h"

typedef struct Copies {
  CallGroups groups;
  Values functions; // for each group
} Copies;

typedef struct Numbering {
  Unit *unit;
  Images *images;
  Map involved;   // the functions that use handles, and their callers
  Values retired; // without a body
  // For the kernel at hand.
  ImageKernel *kernel;
  Map copies; // function -> Copies
  Values pending;
} Numbering;

static bool is_numbered(LLVMTypeRef type) {
  return is_image(type) || is_handle_named(type, "spirv.Sampler") ||
         is_handle_named(type, "spirv.SampledImage") || is_handle_named(type, "spirv.Event");
}

static bool has_numbered_part(LLVMTypeRef signature) {
  for (unsigned i = LLVMGetNumContainedTypes(signature); i--;)
    if (is_numbered(llvm_contained_type(signature, i)))
      return true;
  return false;
}

static bool deals_in_handles(const Numbering *n, LLVMValueRef instruction) {
  if (LLVMIsACallInst(instruction))
    return map_get_number(&n->involved, LLVMGetCalledValue(instruction)) ||
           has_numbered_part(LLVMGetCalledFunctionType(instruction));
  return is_numbered(
      LLVMTypeOf(LLVMIsAStoreInst(instruction) ? operand(instruction, 0) : instruction));
}

static bool is_involved(const Numbering *n, LLVMValueRef function) {
  each_block(block, function)
    each_instruction(instruction, block)
      if (deals_in_handles(n, instruction))
        return true;
  return has_numbered_part(LLVMGlobalGetValueType(function));
}

static bool is_sampler_mask(LLVMValueRef value) {
  enum { ADDRESSING = 0xE, LAST_ADDRESSING = 8 };
  uint64_t mask = LLVMIsAConstantInt(value) ? LLVMConstIntGetZExtValue(value) : SAMPLER_MASKS;
  return mask < SAMPLER_MASKS && (mask & ADDRESSING) <= LAST_ADDRESSING;
}

// The masks of the literal samplers that `call` may make, if it makes nothing else. There are
// several where the optimiser has merged calls.
static Values literal_masks(Unit *unit, LLVMValueRef call) {
  if (!LLVMIsACallInst(call) || callee_of_call(unit, call)->form != FORM_SAMPLER ||
      LLVMGetNumArgOperands(call) != 1)
    return (Values){0};
  Values masks = choices_of(&unit->scratch, operand(call, 0));
  vec_each(mask, &masks)
    if (!is_sampler_mask(*mask))
      return (Values){0};
  return masks;
}

// In the order of their masks, which does not depend on that of the uses.
static void list_literals(Images *images) {
  Unit *unit = images->unit;
  LLVMTypeRef types[SAMPLER_MASKS] = {0};
  each_function(function, unit->module)
    if (callee_of(unit, function)->form == FORM_SAMPLER)
      each_use(use, function) {
        Values masks = literal_masks(unit, LLVMGetUser(use));
        vec_each(mask, &masks)
          types[LLVMConstIntGetZExtValue(*mask)] = LLVMTypeOf(LLVMGetUser(use));
      }
  for (uint32_t mask = 0; mask < SAMPLER_MASKS; mask++)
    if (types[mask]) {
      Handle literal = {FIRST_LITERAL + mask, .type = types[mask]};
      vec_push(&unit->scratch, &images->literals,
               arena_copy(&unit->scratch, &literal, sizeof literal));
      share_literal_sampler(unit, mask);
    }
}

// The number of the handle that `call` makes, or NULL.
static LLVMValueRef number_of_source(Numbering *n, LLVMValueRef call) {
  Unit *unit = n->unit;
  if (literal_masks(unit, call).count) {
    build_before(unit, call);
    return build_op_by(unit, LLVMAdd, build_resize(unit, operand(call, 0), 32, false),
                       FIRST_LITERAL);
  }
  if (!LLVMIsACallInst(call) || callee_of_call(unit, call)->form != FORM_HANDLE_ARGUMENT)
    return NULL;
  uint32_t ordinal = (uint32_t)constant_operand(call, 0);
  Handle handle = {ordinal + 1, LLVMTypeOf(call),
                   .argument = &n->kernel->interface->arguments.items[ordinal]};
  if (handle.number >= FIRST_LITERAL)
    unit_error(unit, call, "the kernel has too many arguments");
  vec_push(&unit->scratch, &n->kernel->arguments,
           arena_copy(&unit->scratch, &handle, sizeof handle));
  n->kernel->push_constants = operand(call, 1);
  return const_integer(unit->i32, handle.number);
}

static void retype(Numbering *n, LLVMValueRef instruction) {
  LLVMTypeRef i32 = n->unit->i32;
  for (unsigned i = (unsigned)LLVMGetNumOperands(instruction); i--;)
    if (LLVMIsAConstant(operand(instruction, i)) &&
        is_numbered(LLVMTypeOf(operand(instruction, i))))
      LLVMSetOperand(instruction, i, LLVMConstNull(i32));
  if (!is_numbered(LLVMTypeOf(instruction)))
    return;
  LLVMValueRef number = number_of_source(n, instruction);
  if (number) {
    replace_with_new_type(instruction, number);
    LLVMInstructionEraseFromParent(instruction);
  } else if (LLVMIsAExtractValueInst(instruction)) {
    unit_error(n->unit, instruction, "Vulkan cannot keep a handle in an aggregate value");
  } else {
    llvm_set_type(instruction, i32);
  }
}

// Takes the body of `source`.
static LLVMValueRef with_numbers(Numbering *n, LLVMValueRef source, Values known) {
  Unit *unit = n->unit;
  Types types = parameter_types(unit, source);
  vec_each(type, &types)
    *type = is_numbered(*type) ? unit->i32 : *type;
  LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(source));
  LLVMValueRef function =
      retype_function(unit, source, is_numbered(result) ? unit->i32 : result, types);
  for (unsigned i = 0; i < types.count; i++) {
    LLVMValueRef parameter = LLVMGetParam(source, i);
    LLVMTypeRef type = LLVMTypeOf(parameter);
    replace_with_new_type(parameter, known.items[i] ? known.items[i] : LLVMGetParam(function, i));
    llvm_set_type(parameter, type);
  }
  vec_push(&unit->scratch, &n->retired, source);
  vec_push(&unit->scratch, &n->pending, function);
  return function;
}

static LLVMValueRef copy_for(Numbering *n, LLVMValueRef call, LLVMValueRef function) {
  Arena *scratch = &n->unit->scratch;
  Copies *copies = map_get(&n->copies, function);
  if (!copies)
    map_put(scratch, &n->copies, function, copies = arena_new(scratch, Copies));
  Values known = new_values(n->unit, LLVMCountParams(function));
  // A handle that is no constant costs a branch at each use, so the function's size does not count.
  bool may_specialize = affords_copies(copies->groups.count, 0);
  CallKey key = 0;
  for (unsigned i = 0; i < known.count; i++) {
    if (may_specialize && is_numbered(LLVMTypeOf(LLVMGetParam(function, i))))
      known.items[i] = LLVMIsAConstantInt(operand(call, i));
    key = add_fact(scratch, &copies->groups, key,
                   known.items[i] ? (uint32_t)constant_operand(call, i) + 1 : 0);
  }
  uint32_t group = group_of_call(scratch, &copies->groups, key);
  if (group == copies->functions.count) {
    bool is_last_use = !LLVMGetNextUse(LLVMGetFirstUse(function));
    vec_push(scratch, &copies->functions,
             with_numbers(n, is_last_use ? function : llvm_clone_function(function), known));
  }
  return copies->functions.items[group];
}

static void visit_call(Numbering *n, LLVMValueRef call) {
  Unit *unit = n->unit;
  LLVMValueRef function = LLVMIsAFunction(LLVMGetCalledValue(call));
  LLVMTypeRef type = LLVMGetCalledFunctionType(call);
  bool is_plain =
      function && type == LLVMGlobalGetValueType(function) && !LLVMIsFunctionVarArg(type);
  ImageUse use = {n->kernel, call, .callee = callee_of_call(unit, call)};
  build_before(unit, call);
  if (is_plain && !LLVMIsDeclaration(function)) {
    replace_instruction(
        call, build_call_like(unit, call, copy_for(n, call, function), arguments_of(unit, call)));
  } else if (is_plain && use.callee->op == SpvOpSampledImage && use.callee->parameter_count == 2 &&
             LLVMTypeOf(call) == unit->i32 && LLVMTypeOf(operand(call, 0)) == unit->i32 &&
             LLVMTypeOf(operand(call, 1)) == unit->i32) {
    replace_instruction(call,
                        build_op(unit, LLVMOr, operand(call, 0),
                                 build_op_by(unit, LLVMShl, operand(call, 1), SAMPLER_SHIFT)));
  } else if (is_plain && has_numbered_part(type)) {
    vec_push(&unit->scratch, &n->images->uses, use);
  } else if (has_numbered_part(type)) {
    unit_error(unit, function_of(call),
               "on Vulkan an indirect or variadic call cannot pass a handle");
  }
}

static void number_function(Numbering *n, LLVMValueRef function) {
  each_block(block, function)
    each_instruction_safe(instruction, block)
      retype(n, instruction);
  each_block(block, function)
    each_instruction_safe(instruction, block)
      if (LLVMIsACallInst(instruction) && !n->unit->error && deals_in_handles(n, instruction))
        visit_call(n, instruction);
}

static void number_kernel(Numbering *n, KernelInterface *interface) {
  LLVMValueRef entry = LLVMGetNamedFunction(n->unit->module, interface->name);
  if (!map_get_number(&n->involved, entry))
    return;
  n->kernel = arena_new(&n->unit->scratch, ImageKernel);
  n->kernel->interface = interface;
  n->copies = (Map){0};
  number_function(n, entry);
  while (n->pending.count && !n->unit->error)
    number_function(n, vec_pop(&n->pending));
}

bool number_handles(Images *images) {
  Unit *unit = images->unit;
  Numbering n = {.unit = unit, .images = images};
  bool has_handles = false;
  each_function(function, unit->module)
    has_handles |= has_numbered_part(LLVMGlobalGetValueType(function));
  if (!has_handles)
    return false;
  vec_each(function, &call_tree_of(unit)->functions)
    map_put_number(&unit->scratch, &n.involved, *function, is_involved(&n, *function));
  list_literals(images);
  vec_each(kernel, &unit->records.interface.kernels)
    number_kernel(&n, kernel);
  vec_each(function, &n.retired)
    if (!unit->error) {
      analysis_invalidate(unit, *function, ASPECT_NONE);
      LLVMDeleteFunction(*function);
    }
  return true;
}
