// Rewrites a function's pointers as locations, in reverse postorder, and hands its accesses on.
#include "analysis/callee.h"
#include "analysis/intrinsics.h"
#include "lowering/build/edit.h"
#include "lowering/build/outline.h"
#include "lowering/vulkan/pointers/address.h"
#include "lowering/vulkan/pointers/aggregates.h"
#include "utils/llvm/extras.h"

typedef struct Rewriter {
  Pointers *pointers;
  Unit *unit;
  Instance *instance;
  Item *item; // being rewritten
} Rewriter;

static Root *root_of(Pointers *pointers, const Item *item) {
  return only_root(&pointers->roots, item->origins);
}

static Location start_of(Pointers *pointers, Root *root) {
  return (Location){holder_of(&pointers->roots, root), .offset.constant = (int64_t)root->start};
}

static Location location_of(const Rewriter *rewriter, LLVMValueRef pointer) {
  const Item *item = map_get(&rewriter->instance->item_of, pointer);
  if (item)
    return item->location;
  Root *root = map_get(&rewriter->pointers->roots.of_value, pointer);
  if (root)
    return start_of(rewriter->pointers, root);
  origins_of(rewriter->pointers, rewriter->instance, pointer); // refuses all but null and undef
  return (Location){.address = LLVMConstNull(rewriter->unit->i64)};
}

static Location operand_location(const Rewriter *rewriter, unsigned index) {
  return location_of(rewriter, LLVMGetOperand(rewriter->item->value, index));
}

// Any operand as it is passed on: a pointer as its carrier for `root`.
static LLVMValueRef carry(const Rewriter *rewriter, LLVMValueRef value, Root *root) {
  if (!is_pointer(LLVMTypeOf(value)))
    return lowered_aggregate(rewriter->pointers, value);
  return build_carrier(rewriter->pointers, location_of(rewriter, value), root);
}

// Any operand as it is stored: a pointer as an integer.
static LLVMValueRef stored_form(const Rewriter *rewriter, LLVMValueRef value) {
  if (!is_pointer(LLVMTypeOf(value)))
    return lowered_aggregate(rewriter->pointers, value);
  return build_integer(rewriter->pointers, location_of(rewriter, value));
}

// Gives a result that is no pointer its new value. Pointers stay until their users are rewritten.
static void finish(Rewriter *rewriter, LLVMValueRef result) {
  Item *item = rewriter->item;
  if (result && !is_void(LLVMTypeOf(result))) {
    llvm_set_type(item->value, LLVMTypeOf(result));
    replace_instruction(item->value, result);
  } else {
    LLVMInstructionEraseFromParent(item->value);
  }
  item->value = NULL;
}

// For a result in the form that stored_form gives.
static void finish_loaded(Rewriter *rewriter, LLVMValueRef result) {
  if (is_pointer(rewriter->item->type))
    rewriter->item->location = location_of_integer(rewriter->pointers, result);
  else
    finish(rewriter, result);
}

static LLVMValueRef access_leaf(void *context, Leaf leaf) {
  Rewriter *rewriter = context;
  Unit *unit = rewriter->unit;
  LLVMValueRef whole = rewriter->item->value;
  LLVMValueRef pointer = LLVMGetOperand(whole, pointer_operand(whole));
  Location location =
      location_after_bytes(rewriter->pointers, location_of(rewriter, pointer), leaf.offset);
  LLVMValueRef access =
      leaf.value
          ? LLVMBuildStore(unit->builder, leaf.value, pointer)
          : LLVMBuildLoad2(unit->builder, lowered_type(rewriter->pointers, leaf.type), pointer, "");
  LLVMSetAlignment(access, (unsigned)lowest_bit(LLVMGetAlignment(whole) | leaf.offset));
  LLVMSetVolatile(access, LLVMGetVolatile(whole));
  LLVMValueRef result =
      route_access(rewriter->pointers, rewriter->instance, access, pointer, location);
  build_before(unit, whole);
  return leaf.value ? NULL : result;
}

static void rewrite_access(Rewriter *rewriter) {
  Item *item = rewriter->item;
  LLVMValueRef access = item->value;
  LLVMValueRef pointer = LLVMGetOperand(access, pointer_operand(access));
  bool plain = item->opcode == LLVMLoad || item->opcode == LLVMStore;
  if (is_atomic(access) && holds_pointers(rewriter->pointers, item->type)) {
    unit_error(rewriter->unit, access, "Vulkan has no atomics on pointers");
  } else if (!plain || (!is_aggregate(item->type) && !is_pointer(item->type))) {
    item->value = NULL;
    route_access(rewriter->pointers, rewriter->instance, access, pointer,
                 location_of(rewriter, pointer));
  } else if (item->opcode == LLVMStore) {
    Leaf whole = {item->type, 0, stored_form(rewriter, LLVMGetOperand(access, 0))};
    finish(rewriter, visit_leaves(rewriter->pointers, whole, access_leaf, rewriter));
  } else {
    Leaf whole = {.type = item->type};
    finish_loaded(rewriter, visit_leaves(rewriter->pointers, whole, access_leaf, rewriter));
  }
}

// to_global, to_local and to_private give null for a pointer that leads elsewhere.
static void rewrite_space_test(Rewriter *rewriter) {
  Pointers *pointers = rewriter->pointers;
  Instance *instance = rewriter->instance;
  Item *item = rewriter->item;
  unsigned wanted = space_bits(space_of(item->value));
  Location location = operand_location(rewriter, 0);
  if (location.root && location.root->spaces & wanted) {
    item->location = location; // which needs no 64-bit address
    return;
  }
  item->location = (Location){
      .address = item->origins == pointers->roots.many
                     ? dispatch_space_test(pointers, instance->kernel, item->value, location)
                     : build_space_test(pointers, instance, item->origins, location, wanted)};
}

static void rewrite_builtin_call(Rewriter *rewriter) {
  LLVMValueRef call = rewriter->item->value;
  const Callee *callee = callee_of_call(rewriter->unit, call);
  if (is_space_test(rewriter->unit, call))
    rewrite_space_test(rewriter);
  else if (callee->form == FORM_INTRINSIC &&
           select_intrinsic(rewriter->unit, call).kind == SELECT_DROP)
    finish(rewriter, NULL);
  else if (callee->form == FORM_FUNCTION)
    unit_error(rewriter->unit, call, "'%s' is not defined in this module, and Vulkan cannot link",
               callee->name);
  else
    unit_error(rewriter->unit, call, "on Vulkan, '%s' cannot take or give a pointer", callee->name);
}

// Callers are rewritten first, so a callee can use the offset that they all pass, if it is
// constant.
static LLVMValueRef pass_argument(Rewriter *rewriter, Instance *callee, unsigned index) {
  Item *parameter = &callee->parameters[index];
  Root *root = root_of(rewriter->pointers, parameter);
  LLVMValueRef argument = LLVMGetOperand(rewriter->item->value, index);
  if (!root)
    return carry(rewriter, argument, NULL);
  Location location = location_within(rewriter->pointers, location_of(rewriter, argument), root);
  ScaledOffset known = callee->called ? parameter->location.offset : location.offset;
  bool agrees =
      !known.index && !location.offset.index && known.constant == location.offset.constant;
  parameter->location =
      agrees ? location : carried_location(LLVMGetParam(callee->function, index), root);
  return build_offset(rewriter->unit, location.offset);
}

static void rewrite_call(Rewriter *rewriter) {
  Pointers *pointers = rewriter->pointers;
  Item *item = rewriter->item;
  Instance *callee = item->callee;
  unsigned count = LLVMCountParams(callee->function);
  if (callee->function == callee->original) {
    LLVMSetOperand(item->value, (unsigned)LLVMGetNumOperands(item->value) - 1, callee->function);
    item->value = NULL;
    return;
  }
  LLVMValueRef *arguments = arena_array(pointers->arena, LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++)
    arguments[i] = pass_argument(rewriter, callee, i);
  callee->called = true;
  LLVMValueRef call =
      build_direct_call(rewriter->unit, callee->function, (Values){arguments, count, count});
  if (!is_pointer(item->type)) {
    finish(rewriter, call);
    return;
  }
  item->location = (Location){.address = call};
  if (root_of(pointers, item))
    item->location = location_within(pointers, item->location, root_of(pointers, item));
}

// An instruction on aggregates keeps its place and changes its types.
static void retype(Rewriter *rewriter) {
  Item *item = rewriter->item;
  LLVMValueRef instruction = item->value;
  for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(instruction); i++)
    LLVMSetOperand(instruction, i, stored_form(rewriter, LLVMGetOperand(instruction, i)));
  if (!is_pointer(item->type)) {
    llvm_set_type(instruction, lowered_type(rewriter->pointers, item->type));
    item->value = NULL;
    return;
  }
  LLVMValueRef integer = llvm_clone_with_type(instruction, rewriter->unit->size_type);
  LLVMInsertIntoBuilder(rewriter->unit->builder, integer);
  finish_loaded(rewriter, integer);
}

// The values that carry a location through a phi or a select. Only halves need the second.
typedef struct Carriers {
  LLVMValueRef first, second;
} Carriers;

// A check of bounds also tests the id that a far offset has run into.
static bool merges_in_halves(const Rewriter *rewriter, const Item *item) {
  each_origin(origin, item->origins)
    if (!is_memory(origin->root))
      return false;
  return item->origins && !root_of(rewriter->pointers, item) && !rewriter->unit->options->checks;
}

static Carriers carry_into(const Rewriter *rewriter, const Item *merge, LLVMValueRef pointer) {
  if (!merges_in_halves(rewriter, merge))
    return (Carriers){.first = carry(rewriter, pointer, root_of(rewriter->pointers, merge))};
  Halves halves = build_halves(rewriter->pointers, location_of(rewriter, pointer));
  return (Carriers){halves.low, halves.id};
}

static void finish_merge(const Rewriter *rewriter, Carriers merged) {
  Item *item = rewriter->item;
  if (LLVMIsAInstruction(merged.first))
    llvm_take_name(merged.first, item->value);
  item->location =
      merged.second ? location_of_halves(rewriter->pointers, (Halves){merged.second, merged.first})
                    : carried_location(merged.first, root_of(rewriter->pointers, item));
}

static void rewrite_select(const Rewriter *rewriter) {
  LLVMBuilderRef builder = rewriter->unit->builder;
  const Item *item = rewriter->item;
  LLVMValueRef condition = LLVMGetOperand(item->value, 0);
  Carriers yes = carry_into(rewriter, item, LLVMGetOperand(item->value, 1));
  Carriers no = carry_into(rewriter, item, LLVMGetOperand(item->value, 2));
  Carriers merged = {.first = LLVMBuildSelect(builder, condition, yes.first, no.first, "")};
  if (yes.second)
    merged.second = LLVMBuildSelect(builder, condition, yes.second, no.second, "");
  finish_merge(rewriter, merged);
}

// Its entries come once the whole function is rewritten.
static void rewrite_phi(const Rewriter *rewriter) {
  Unit *unit = rewriter->unit;
  bool has_halves = merges_in_halves(rewriter, rewriter->item);
  LLVMTypeRef type =
      has_halves ? unit->i32
                 : carrier_type(rewriter->pointers, root_of(rewriter->pointers, rewriter->item));
  Carriers merged = {.first = LLVMBuildPhi(unit->builder, type, "")};
  if (has_halves)
    merged.second = LLVMBuildPhi(unit->builder, type, "");
  finish_merge(rewriter, merged);
}

static void complete_phi(Rewriter *rewriter, const Item *item) {
  Arena *arena = rewriter->pointers->arena;
  Location location = item->location;
  LLVMValueRef phi = location.address ? location.address : location.offset.index;
  Map carriers_from = {0}; // a block that comes twice must bring the same values
  for (unsigned i = 0, count = LLVMCountIncoming(item->value); i < count; i++) {
    LLVMBasicBlockRef block = LLVMGetIncomingBlock(item->value, i);
    Carriers *carriers = map_get(&carriers_from, block);
    if (!carriers) {
      build_before(rewriter->unit, LLVMGetBasicBlockTerminator(block));
      carriers = arena_array(arena, Carriers, 1);
      *carriers = carry_into(rewriter, item, LLVMGetIncomingValue(item->value, i));
      map_put(arena, &carriers_from, block, carriers);
    }
    LLVMAddIncoming(phi, &carriers->first, &block, 1);
    if (location.id)
      LLVMAddIncoming(location.id, &carriers->second, &block, 1);
  }
}

static void rewrite_address_of(Rewriter *rewriter) {
  Pointers *pointers = rewriter->pointers;
  LLVMBuilderRef builder = rewriter->unit->builder;
  const Instance *instance = rewriter->instance;
  Item *item = rewriter->item;
  Location location = operand_location(rewriter, 0);
  LLVMValueRef twin = map_get(&instance->order_twins, item->value);
  if (twin) {
    LLVMValueRef integer = build_order_integer(pointers, instance->kernel, location);
    replace_instruction(twin, LLVMBuildIntCast2(builder, integer, item->type, false, ""));
  }
  finish(rewriter,
         LLVMBuildIntCast2(builder, build_integer(pointers, location), item->type, false, ""));
}

static void rewrite_item(Rewriter *rewriter, Item *item) {
  Pointers *pointers = rewriter->pointers;
  LLVMValueRef instruction = item->value;
  rewriter->item = item;
  build_before(rewriter->unit, instruction);
  switch (item->opcode) {
  case LLVMAlloca:
    item->location = start_of(pointers, item->origins->root);
    item->origins->root->value = NULL;
    break;
  case LLVMGetElementPtr:
    item->location = location_after_gep(pointers, operand_location(rewriter, 0), instruction);
    break;
  case LLVMIntToPtr:
    item->location = location_of_integer(pointers, LLVMGetOperand(instruction, 0));
    break;
  case LLVMPtrToInt:
  case LLVMPtrToAddr:
    rewrite_address_of(rewriter);
    break;
  case LLVMICmp:
    finish(rewriter,
           build_comparison(pointers, rewriter->instance->kernel, LLVMGetICmpPredicate(instruction),
                            operand_location(rewriter, 0), operand_location(rewriter, 1)));
    break;
  case LLVMRet:
    LLVMSetOperand(instruction, 0, carry(rewriter, LLVMGetOperand(instruction, 0), NULL));
    item->value = NULL;
    break;
  case LLVMCall:
    (item->callee ? rewrite_call : rewrite_builtin_call)(rewriter);
    break;
  case LLVMLoad:
  case LLVMStore:
  case LLVMAtomicRMW:
  case LLVMAtomicCmpXchg:
    rewrite_access(rewriter);
    break;
  default:
    if (item->opcode == LLVMExtractValue || !is_pointer(item->type))
      retype(rewriter);
    else if (item->opcode == LLVMPHI)
      rewrite_phi(rewriter);
    else if (item->opcode == LLVMSelect)
      rewrite_select(rewriter);
    else
      item->location = operand_location(rewriter, 0);
  }
}

void rewrite_signature(Pointers *pointers, Instance *instance) {
  LLVMTypeRef old = LLVMGlobalGetValueType(instance->original);
  unsigned count = LLVMCountParamTypes(old);
  LLVMTypeRef *types = arena_array(pointers->arena, LLVMTypeRef, count);
  for (unsigned i = 0; i < count; i++) {
    const Item *parameter = &instance->parameters[i];
    types[i] = is_pointer(parameter->type) ? carrier_type(pointers, root_of(pointers, parameter))
                                           : lowered_type(pointers, parameter->type);
  }
  LLVMTypeRef result = LLVMGetReturnType(old);
  result = is_pointer(result) ? carrier_type(pointers, NULL) : lowered_type(pointers, result);
  LLVMTypeRef type = LLVMFunctionType(result, types, count, LLVMIsFunctionVarArg(old));
  if (type == old)
    return;
  instance->function = move_to_new_signature(pointers->unit, instance->original, type);
  for (unsigned i = 0; i < count; i++) {
    Item *parameter = &instance->parameters[i];
    LLVMValueRef carrier = LLVMGetParam(instance->function, i);
    llvm_take_name(carrier, parameter->value);
    if (is_pointer(parameter->type))
      parameter->location = carried_location(carrier, root_of(pointers, parameter));
    else
      replace_with_new_type(parameter->value, carrier);
  }
}

void rewrite_body(Pointers *pointers, Instance *instance) {
  Rewriter rewriter = {.pointers = pointers, .unit = pointers->unit, .instance = instance};
  add_order_twins(pointers, instance);
  vec_each(item, &instance->items) {
    rewrite_item(&rewriter, item);
    if (pointers->unit->error)
      return;
  }
  // What is left are the instructions that gave pointers.
  vec_each(item, &instance->items)
    if (item->value && item->opcode == LLVMPHI)
      complete_phi(&rewriter, item);
  for (Item *item = instance->items.items + instance->items.count; item != instance->items.items;)
    if ((--item)->value) {
      LLVMReplaceAllUsesWith(item->value, LLVMGetPoison(item->type));
      LLVMInstructionEraseFromParent(item->value);
    }
}
