// Carries the loads and stores of cooperative matrices through the pointers pass, which knows only
// ordinary accesses. Before it, a call gives up its pointer for a probe: a load of the first
// element, which a store of a matrix also writes back.
//
//   %m = Load(%p, ...)   ->   %probe = load volatile half, %p
//                             %m = Load(%probe, ...)
//
// After it, the call takes the place and the pointer of each load that the probe has become.
#include "analysis/matrices.h"
#include "lowering/build/builtin_calls.h"
#include "lowering/build/calls.h"
#include "lowering/build/values.h"
#include "lowering/vulkan/matrices/operands.h"
#include "lowering/vulkan/passes.h"

static const char *access_name(const Callee *callee) {
  return (unsigned)callee->op == OP_MATRIX_STORE ? "__spirv_CooperativeMatrixStoreKHR"
                                                 : "__spirv_CooperativeMatrixLoadKHR";
}

// The stride counts the pointer's elements, which are the components unless the name says more.
static LLVMValueRef build_probed(Unit *unit, LLVMValueRef call, const Callee *callee) {
  bool stores = (unsigned)callee->op == OP_MATRIX_STORE;
  LLVMTypeRef pointee = callee->parameters[0].pointee;
  if (!pointee)
    pointee = matrix_component(LLVMTypeOf(stores ? operand(call, 1) : call));
  LLVMTypeRef element = scalar_of(pointee);
  Place first = {operand(call, 0), size_of(unit, element), .is_volatile = true};
  Values arguments = arguments_of(unit, call);
  unsigned stride = 2 + stores;
  arguments.items[stride - 1] = build_resize(unit, arguments.items[stride - 1], 32, false);
  arguments.items[stride] = build_resize(unit, arguments.items[stride], 32, false);
  if (is_vector(pointee))
    arguments.items[stride] = build_op_by(unit, LLVMMul, arguments.items[stride],
                                          (int64_t)(size_of(unit, pointee) / first.alignment));
  arguments.items[0] = build_load(unit, element, first);
  if (stores)
    build_store(unit, arguments.items[0], first);
  return build_named_call(unit, access_name(callee), LLVMTypeOf(call), arguments.items, stride + 1);
}

static bool is_instruction(const Unit *unit, const Callee *callee) {
  (void)unit;
  return callee->form == FORM_INSTRUCTION;
}

static LLVMValueRef probe(Unit *unit, LLVMValueRef call, const Callee *callee) {
  unsigned op = callee->op;
  if ((op < OP_MATRIX_TYPE || op > OP_MATRIX_LENGTH) &&
      !signature_has(LLVMGetCalledValue(call), is_matrix))
    return NULL;
  if (!has_matrix_operands(unit, call, callee)) {
    unit_error(unit, call, "Vulkan has no Op%s on cooperative matrices with these operands",
               grammar_by_value(&grammar_instructions, op)->name);
    return NULL;
  }
  return is_matrix_access(op) ? build_probed(unit, call, callee) : NULL;
}

static PassStatus add_probes(Unit *unit) {
  if (!any_signature_has(unit, is_matrix))
    return PASS_UNCHANGED;
  return rewrite_builtin_calls(unit, is_instruction, probe);
}

const Pass matrix_probes_pass = {
    .name = "matrix-probes", .keeps = ASPECT_BLOCKS, .on_module = add_probes};

// The pointer must be into an array (SPV_KHR_cooperative_matrix), in a buffer or in local memory
// (VUID-StandaloneSpirv-Pointer-08973). A device address here is into none.
static bool is_array_element(LLVMValueRef pointer) {
  bool is_buffer = space_of(pointer) == SPACE_STORAGE_BUFFER;
  return LLVMIsAGetElementPtrInst(pointer) && (is_buffer || space_of(pointer) == SPACE_LOCAL) &&
         LLVMGetNumIndices(pointer) == 2U + is_buffer;
}

// Erases a probe that nothing reads any more, with the stores that wrote it back.
static void erase_probe(Unit *unit, LLVMValueRef probe) {
  Values users = {0};
  vec_push(&unit->scratch, &users, probe);
  for (uint32_t i = 0; i < users.count; i++)
    each_use(use, users.items[i])
      vec_push(&unit->scratch, &users, LLVMGetUser(use));
  Map erased = {0};
  vec_each(user, &users) {
    if (map_entry(&unit->scratch, &erased, (uintptr_t)*user)->number++)
      continue;
    if (!is_void(LLVMTypeOf(*user)))
      LLVMReplaceAllUsesWith(*user, LLVMGetPoison(LLVMTypeOf(*user)));
    LLVMInstructionEraseFromParent(*user);
  }
}

typedef struct Access {
  Unit *unit;
  LLVMValueRef call;
  const Callee *callee;
  Values *probes; // those that calls have replaced
} Access;

// Memory whose elements have another type of the same size will do, since the stride is the same.
static LLVMValueRef build_at_probe(const Access *access, LLVMValueRef probe) {
  Unit *unit = access->unit;
  LLVMTypeRef type = LLVMTypeOf(access->call);
  if (LLVMIsUndef(probe)) // the pointer leads nowhere
    return is_void(type) ? access->call : LLVMGetPoison(type);
  while (LLVMIsABitCastInst(probe))
    probe = operand(probe, 0);
  if (!LLVMIsALoadInst(probe) || !is_array_element(operand(probe, 0))) {
    unit_error(unit, access->call,
               "a cooperative matrix must be in a bound buffer or a local array, whose elements "
               "have the size of what the pointer points to");
    return access->call;
  }
  vec_push(&unit->scratch, access->probes, probe);
  build_before(unit, probe);
  Values arguments = arguments_of(unit, access->call);
  arguments.items[0] = operand(probe, 0);
  return build_named_call(unit, access_name(access->callee), type, arguments.items,
                          arguments.count);
}

// A pointer that may lead to several variables has left a phi of loads.
static LLVMValueRef build_at_probes(const Access *access, LLVMValueRef probes) {
  LLVMTypeRef type = LLVMTypeOf(access->call);
  build_before(access->unit, probes);
  LLVMValueRef phi = is_void(type) ? NULL : LLVMBuildPhi(access->unit->builder, type, "");
  for (unsigned i = 0; i < LLVMCountIncoming(probes) && !access->unit->error; i++) {
    LLVMValueRef matrix = build_at_probe(access, LLVMGetIncomingValue(probes, i));
    if (phi)
      LLVMAddIncoming(phi, &matrix, &(LLVMBasicBlockRef){LLVMGetIncomingBlock(probes, i)}, 1);
  }
  return phi ? phi : access->call;
}

static bool is_access(const Unit *unit, const Callee *callee) {
  return is_instruction(unit, callee) && is_matrix_access(callee->op);
}

static LLVMValueRef restore(Unit *unit, LLVMValueRef call, const Callee *callee) {
  if (!callee->parameter_count || !signature_has(LLVMGetCalledValue(call), is_matrix)) {
    unit_error(unit, call, "'%s' needs a cooperative matrix", callee->name);
    return NULL;
  }
  Values probes = {0};
  Access access = {unit, call, callee, &probes};
  LLVMValueRef probe = operand(call, 0);
  LLVMValueRef result =
      LLVMIsAPHINode(probe) ? build_at_probes(&access, probe) : build_at_probe(&access, probe);
  LLVMSetOperand(call, 0, LLVMGetPoison(LLVMTypeOf(probe)));
  vec_each(load, &probes)
    erase_probe(unit, *load);
  return result;
}

static PassStatus restore_accesses(Unit *unit) {
  return rewrite_builtin_calls(unit, is_access, restore);
}

const Pass matrix_accesses_pass = {
    .name = "matrix-accesses", .keeps = ASPECT_BLOCKS, .on_module = restore_accesses};
