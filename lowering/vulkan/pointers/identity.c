// Two buffer arguments may be one buffer, and one may be null. A shader cannot find that out, so
// where the code could tell, the buffer's id comes from a specialization constant (address.h). This
// file finds those buffers.
#include "analysis/intrinsics.h"
#include "lowering/build/edit.h"
#include "lowering/vulkan/pointers/pointers.h"
#include "utils/llvm/enumerators.h"

static void identify(const Instance *instance, const Origins *origins) {
  each_origin(origin, origins)
    origin->root->is_identified |= origin->root->owner != NULL;
  if (!has_origin(origins, ROOT_UNKNOWN) || instance->kernel->identifies_escaped)
    return;
  instance->kernel->identifies_escaped = true;
  each_origin(origin, instance->kernel->escaped)
    origin->root->is_identified |= origin->root->owner != NULL;
}

static bool share_one_root(Pointers *pointers, const Instance *instance, LLVMValueRef a,
                           LLVMValueRef b) {
  Root *root = only_root(&pointers->roots, origins_of(pointers, instance, a));
  return root && root == only_root(&pointers->roots, origins_of(pointers, instance, b));
}

static bool is_address_of(LLVMValueRef value) {
  return LLVMIsAInstruction(value) && (LLVMGetInstructionOpcode(value) == LLVMPtrToInt ||
                                       LLVMGetInstructionOpcode(value) == LLVMPtrToAddr);
}

// The usual uses of an address show nothing of its id: a pointer again, a test of alignment, and a
// distance within one root.
static bool hides_id(Pointers *pointers, const Instance *instance, LLVMValueRef user) {
  enum { SMALL_MASK = 0xFFF }; // below every id
  LLVMOpcode opcode = LLVMGetInstructionOpcode(user);
  if (opcode != LLVMAnd && opcode != LLVMSub)
    return opcode == LLVMIntToPtr;
  LLVMValueRef a = LLVMGetOperand(user, 0), b = LLVMGetOperand(user, 1);
  if (opcode == LLVMAnd)
    return LLVMIsAConstantInt(b) && LLVMConstIntGetZExtValue(b) <= SMALL_MASK;
  return is_address_of(a) && is_address_of(b) &&
         share_one_root(pointers, instance, LLVMGetOperand(a, 0), LLVMGetOperand(b, 0));
}

static bool shows_id(Pointers *pointers, const Instance *instance, const Item *item) {
  if (item->opcode != LLVMPtrToInt && item->opcode != LLVMPtrToAddr)
    return false;
  each_use(use, item->value)
    if (!hides_id(pointers, instance, LLVMGetUser(use)))
      return true;
  return false;
}

static void identify_operands(Pointers *pointers, const Instance *instance, const Item *item) {
  LLVMValueRef instruction = item->value;
  bool compares = item->opcode == LLVMICmp &&
                  !share_one_root(pointers, instance, LLVMGetOperand(instruction, 0),
                                  LLVMGetOperand(instruction, 1));
  if (compares || shows_id(pointers, instance, item))
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
      identify(instance, origins_of(pointers, instance, LLVMGetOperand(instruction, (unsigned)i)));
}

void find_identified_buffers(Pointers *pointers) {
  vec_each(instance, &pointers->instances)
    if ((*instance)->kernel)
      vec_each(item, &(*instance)->items)
        identify_operands(pointers, *instance, item);
}

// An overlap test may compare addresses as integers. When the host says nothing, such a test must
// take the buffers for one, while the same integers must still lead back to different buffers. So
// the arithmetic between an address and a test of order is done twice.
typedef struct Twins {
  Pointers *pointers;
  Instance *instance;
  // For each integer or test that is computed from addresses: their one source, or SEVERAL.
  Map derived;
  Values tests;    // of order, between several sources
  Values unlinked; // twins whose operands are still the originals'
} Twins;

static bool is_integer_arithmetic(LLVMValueRef instruction) {
  return is_integer(LLVMTypeOf(instruction)) &&
         (LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction) ||
          LLVMIsAPHINode(instruction) || LLVMIsASelectInst(instruction) ||
          LLVMIsAFreezeInst(instruction) ||
          (LLVMIsACallInst(instruction) && intrinsic_of(instruction) != INTRINSIC_NONE));
}

static bool is_test_of_order(LLVMValueRef instruction) {
  return LLVMIsAICmpInst(instruction) && !is_equality(LLVMGetICmpPredicate(instruction));
}

// A test that sees one source is left alone: its other side may be an address that came from
// elsewhere as an integer, and has no twin.
static void find_tests_of_order(Twins *twins, LLVMValueRef address) {
  enum { SEVERAL = 1 };
  Arena *arena = twins->pointers->arena;
  Root *root = only_root(&twins->pointers->roots,
                         origins_of(twins->pointers, twins->instance, LLVMGetOperand(address, 0)));
  uint64_t source = root ? (uintptr_t)root : (uintptr_t)address;
  Values pending = {0};
  vec_push(arena, &pending, address);
  map_put_number(arena, &twins->derived, address, source);
  while (pending.count) {
    LLVMValueRef value = vec_pop(&pending);
    each_use(use, value) {
      LLVMValueRef user = LLVMGetUser(use);
      uint64_t known = map_get_number(&twins->derived, user);
      bool is_test = is_test_of_order(user);
      if (known == source || known == SEVERAL || !(is_test || is_integer_arithmetic(user)))
        continue;
      map_put_number(arena, &twins->derived, user, known ? SEVERAL : source);
      if (!is_test || known)
        vec_push(arena, is_test ? &twins->tests : &pending, user);
    }
  }
}

static void use_twins(Twins *twins, LLVMValueRef user) {
  Arena *arena = twins->pointers->arena;
  for (unsigned i = 0, count = (unsigned)LLVMGetNumOperands(user); i < count; i++) {
    LLVMValueRef original = LLVMGetOperand(user, i);
    if (!map_get_number(&twins->derived, original) || LLVMIsAICmpInst(original))
      continue;
    MapValue *twin = map_entry(arena, &twins->instance->order_twins, (uintptr_t)original);
    if (!twin->pointer) {
      twin->pointer = LLVMInstructionClone(original);
      build_before(twins->pointers->unit, original);
      LLVMInsertIntoBuilder(twins->pointers->unit->builder, twin->pointer);
      vec_push(arena, &twins->unlinked, twin->pointer);
    }
    LLVMSetOperand(user, i, twin->pointer);
  }
}

void add_order_twins(Pointers *pointers, Instance *instance) {
  if (!instance->kernel || instance->kernel->identified.count < 2)
    return;
  Twins twins = {.pointers = pointers, .instance = instance};
  vec_each(item, &instance->items)
    if (item->opcode == LLVMPtrToInt || item->opcode == LLVMPtrToAddr)
      find_tests_of_order(&twins, item->value);
  vec_each(test, &twins.tests)
    use_twins(&twins, *test);
  while (twins.unlinked.count)
    use_twins(&twins, vec_pop(&twins.unlinked));
}
