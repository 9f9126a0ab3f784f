// Turns an access into accesses of its root's elements. When the types agree, the instruction only
// gets its GEP. Otherwise the value moves in equal pieces, each of which lies inside one element.
#include "lowering/build/edit.h"
#include "lowering/legalize/atomics.h"
#include "lowering/vulkan/pointers/address.h"
#include "utils/llvm/extras.h"

enum { WORD = 4 };

typedef struct Transfer {
  Pointers *pointers;
  Unit *unit;
  const Access *access;
  LLVMTypeRef type, element;
  LLVMTypeRef bits; // an integer as wide as the element
  uint32_t lane_size, piece_size, element_size;
} Transfer;

static bool is_shared(const Root *root) {
  return root->space != SPACE_FUNCTION && root->space != SPACE_PRIVATE;
}

static bool buffer_can_hold(const Unit *unit, uint64_t size) {
  return size >= WORD ||
         (target_has(&unit->target, size == 1 ? FEATURE_STORAGE8 : FEATURE_STORAGE16) &&
          target_has_width(&unit->target, 8 * (unsigned)size));
}

LLVMTypeRef choose_view(const Unit *unit, LLVMTypeRef type, uint32_t align) {
  uint64_t lane_size = size_of(unit, scalar_of(type));
  if (align >= lane_size && buffer_can_hold(unit, lane_size))
    return align >= size_of(unit, type) ? type : scalar_of(type);
  uint32_t piece = piece_size(unit, type, align, WORD);
  return buffer_can_hold(unit, piece) ? LLVMIntTypeInContext(unit->llvm, 8 * piece) : unit->i32;
}

static LLVMValueRef device_pointer(const Transfer *transfer, LLVMValueRef address) {
  Unit *unit = transfer->unit;
  if (transfer->access->align < transfer->element_size ||
      transfer->piece_size < transfer->element_size)
    address = LLVMBuildAnd(unit->builder, address,
                           const_integer(unit->i64, -(int64_t)transfer->element_size), "");
  if (LLVMIsAConstant(address)) // the builder would make a constant expression
    address = LLVMBuildFreeze(unit->builder, address, "");
  LLVMValueRef pointer = LLVMBuildIntToPtr(unit->builder, address,
                                           LLVMPointerTypeInContext(unit->llvm, SPACE_GLOBAL), "");
  if (!transfer->access->location.root->usage.coherent)
    return pointer;
  // Emission makes this struct a block whose member is Coherent.
  LLVMTypeRef block =
      LLVMStructTypeInContext(unit->llvm, &(LLVMTypeRef){transfer->element}, 1, false);
  LLVMValueRef zero = LLVMConstNull(unit->i32);
  return llvm_build_gep(unit->builder, block, pointer, ARGUMENTS(zero, zero));
}

// Points to the element that holds the byte at `location`.
static LLVMValueRef element_pointer(const Transfer *transfer, Location location) {
  if (location.address)
    return device_pointer(transfer, location.address);
  return build_chain(transfer->pointers, transfer->access->instance, location, transfer->element);
}

// How far up its element the byte at `location` is, in bits.
static LLVMValueRef bit_position(const Transfer *transfer, Location location) {
  Unit *unit = transfer->unit;
  if (location.offset.scale % transfer->element_size == 0)
    location.offset.index = NULL;
  LLVMValueRef byte = location.address ? location.address : build_offset(unit, location.offset);
  byte = LLVMBuildIntCast2(unit->builder, byte, transfer->bits, false, "");
  byte = LLVMBuildAnd(unit->builder, byte,
                      const_integer(transfer->bits, transfer->element_size - 1), "");
  return LLVMBuildShl(unit->builder, byte, const_integer(transfer->bits, 3), "");
}

static LLVMValueRef shift(const Transfer *transfer, LLVMOpcode opcode, LLVMValueRef value,
                          LLVMValueRef bits) {
  return LLVMIsNull(bits) ? value
                          : LLVMBuildBinOp(transfer->unit->builder, opcode, value, bits, "");
}

static LLVMValueRef shift_bytes(const Transfer *transfer, LLVMOpcode opcode, LLVMValueRef value,
                                uint32_t bytes) {
  return shift(transfer, opcode, value, const_integer(LLVMTypeOf(value), 8 * (int64_t)bytes));
}

// Keeps a value's bits, or the low ones if `type` is narrower.
static LLVMValueRef reinterpret(const Transfer *transfer, LLVMValueRef value, LLVMTypeRef type) {
  Unit *unit = transfer->unit;
  if (size_of(unit, type) != size_of(unit, LLVMTypeOf(value))) {
    value = LLVMBuildBitCast(unit->builder, value, integer_like(unit, LLVMTypeOf(value)), "");
    value = LLVMBuildIntCast2(unit->builder, value, integer_like(unit, type), false, "");
  }
  return LLVMBuildBitCast(unit->builder, value, type, "");
}

static LLVMValueRef piece_mask(const Transfer *transfer, LLVMTypeRef type) {
  return LLVMConstInt(type, (UINT64_C(1) << 8 * transfer->piece_size) - 1, false);
}

static LLVMValueRef qualify(const Transfer *transfer, LLVMValueRef instruction) {
  const Root *root = transfer->access->location.root;
  LLVMSetVolatile(instruction, LLVMGetVolatile(transfer->access->instruction) && is_shared(root));
  LLVMSetAlignment(instruction, transfer->element_size);
  return instruction;
}

static Location piece_location(const Transfer *transfer, uint32_t at) {
  return location_after_bytes(transfer->pointers, transfer->access->location, at);
}

// The piece `at` bytes in, as the low bits of the result.
static LLVMValueRef load_piece(const Transfer *transfer, uint32_t at) {
  Location location = piece_location(transfer, at);
  LLVMValueRef element =
      qualify(transfer, LLVMBuildLoad2(transfer->unit->builder, transfer->element,
                                       element_pointer(transfer, location), ""));
  if (transfer->piece_size == transfer->element_size)
    return element;
  return shift(transfer, LLVMLShr, element, bit_position(transfer, location));
}

// The lane `at` bytes in, when it takes several pieces.
static LLVMValueRef load_wide_lane(const Transfer *transfer, uint32_t at) {
  Unit *unit = transfer->unit;
  if (transfer->piece_size == WORD && transfer->element_size == WORD) {
    LLVMValueRef pair = LLVMGetPoison(LLVMVectorType(unit->i32, 2));
    for (uint32_t i = 0; i < 2; i++)
      pair = LLVMBuildInsertElement(unit->builder, pair, load_piece(transfer, at + i * WORD),
                                    const_integer(unit->i32, i), "");
    return pair;
  }
  LLVMTypeRef bits = integer_like(unit, scalar_of(transfer->type));
  LLVMValueRef lane = NULL;
  for (uint32_t inner = 0; inner < transfer->lane_size; inner += transfer->piece_size) {
    LLVMValueRef piece = reinterpret(transfer, load_piece(transfer, at + inner), bits);
    if (transfer->piece_size < transfer->element_size)
      piece = LLVMBuildAnd(unit->builder, piece, piece_mask(transfer, bits), "");
    piece = shift_bytes(transfer, LLVMShl, piece, inner);
    lane = lane ? LLVMBuildOr(unit->builder, lane, piece, "") : piece;
  }
  return lane;
}

static LLVMValueRef load_in_pieces(const Transfer *transfer) {
  Unit *unit = transfer->unit;
  LLVMValueRef result = LLVMGetPoison(transfer->type);
  LLVMValueRef piece = NULL;
  for (uint32_t i = 0; i < lanes_of(transfer->type); i++) {
    uint32_t at = i * transfer->lane_size;
    LLVMValueRef lane;
    if (transfer->piece_size < transfer->lane_size)
      lane = load_wide_lane(transfer, at);
    else if (at % transfer->piece_size == 0)
      lane = piece = load_piece(transfer, at);
    else
      lane = shift_bytes(transfer, LLVMLShr, piece, at % transfer->piece_size);
    lane = reinterpret(transfer, lane, scalar_of(transfer->type));
    result = is_vector(transfer->type) ? LLVMBuildInsertElement(unit->builder, result, lane,
                                                                const_integer(unit->i32, i), "")
                                       : lane;
  }
  return result;
}

// `piece` is an element, with zeros above the piece.
static void store_piece(const Transfer *transfer, uint32_t at, LLVMValueRef piece) {
  LLVMBuilderRef builder = transfer->unit->builder;
  Location location = piece_location(transfer, at);
  LLVMValueRef pointer = element_pointer(transfer, location);
  if (transfer->piece_size < transfer->element_size) {
    LLVMValueRef position = bit_position(transfer, location);
    LLVMValueRef others = LLVMBuildNot(
        builder, shift(transfer, LLVMShl, piece_mask(transfer, transfer->bits), position), "");
    piece = shift(transfer, LLVMShl, piece, position);
    if (is_shared(location.root)) { // another work-item may be storing to the rest of the element
      LLVMAtomicOrdering relaxed = LLVMAtomicOrderingMonotonic;
      LLVMBuildAtomicRMW(builder, LLVMAtomicRMWBinOpAnd, pointer, others, relaxed, false);
      LLVMBuildAtomicRMW(builder, LLVMAtomicRMWBinOpOr, pointer, piece, relaxed, false);
      return;
    }
    LLVMValueRef old = LLVMBuildLoad2(builder, transfer->element, pointer, "");
    piece = LLVMBuildOr(builder, LLVMBuildAnd(builder, old, others, ""), piece, "");
  }
  qualify(transfer, LLVMBuildStore(builder, piece, pointer));
}

static void store_wide_lane(const Transfer *transfer, uint32_t at, LLVMValueRef lane) {
  Unit *unit = transfer->unit;
  // A cast to two words needs no 64-bit integer, but that of a constant is not folded.
  bool pair =
      transfer->piece_size == WORD && transfer->element_size == WORD && !LLVMIsAConstant(lane);
  lane = reinterpret(transfer, lane,
                     pair ? LLVMVectorType(unit->i32, 2) : integer_like(unit, LLVMTypeOf(lane)));
  for (uint32_t inner = 0; inner < transfer->lane_size; inner += transfer->piece_size) {
    LLVMValueRef piece = pair ? LLVMBuildExtractElement(unit->builder, lane,
                                                        const_integer(unit->i32, inner / WORD), "")
                              : reinterpret(transfer, shift_bytes(transfer, LLVMLShr, lane, inner),
                                            transfer->element);
    if (transfer->piece_size < transfer->element_size)
      piece = LLVMBuildAnd(unit->builder, piece, piece_mask(transfer, transfer->bits), "");
    store_piece(transfer, at + inner, piece);
  }
}

static void store_in_pieces(const Transfer *transfer, LLVMValueRef value) {
  Unit *unit = transfer->unit;
  LLVMValueRef piece = NULL;
  for (uint32_t i = 0; i < lanes_of(transfer->type); i++) {
    uint32_t at = i * transfer->lane_size;
    LLVMValueRef lane =
        is_vector(transfer->type)
            ? LLVMBuildExtractElement(unit->builder, value, const_integer(unit->i32, i), "")
            : value;
    if (transfer->piece_size < transfer->lane_size) {
      store_wide_lane(transfer, at, lane);
      continue;
    }
    uint32_t inner = at % transfer->piece_size;
    lane = reinterpret(transfer, lane, transfer->element);
    piece = inner
                ? LLVMBuildOr(unit->builder, piece, shift_bytes(transfer, LLVMShl, lane, inner), "")
                : lane;
    if (inner + transfer->lane_size == transfer->piece_size)
      store_piece(transfer, at - inner, piece);
  }
}

// Vulkan's atomics are on integers, so a float goes through its bits.
static void retype_atomic(const Transfer *transfer, LLVMValueRef atomic) {
  Unit *unit = transfer->unit;
  LLVMTypeRef type = value_type(atomic);
  if (!LLVMIsALoadInst(atomic)) {
    unsigned index = 1 - pointer_operand(atomic);
    LLVMSetOperand(atomic, index,
                   reinterpret(transfer, LLVMGetOperand(atomic, index), transfer->type));
  }
  if (LLVMIsAStoreInst(atomic))
    return;
  LLVMValueRef integer = llvm_clone_with_type(atomic, transfer->type);
  LLVMInsertIntoBuilder(unit->builder, integer);
  replace_instruction(atomic, reinterpret(transfer, integer, type));
}

static void keep_whole(const Transfer *transfer) {
  LLVMValueRef instruction = transfer->access->instruction;
  LLVMSetOperand(instruction, pointer_operand(instruction),
                 element_pointer(transfer, transfer->access->location));
  qualify(transfer, instruction);
  if (value_type(instruction) != transfer->type)
    retype_atomic(transfer, instruction);
}

// A 32-bit atomic in a local array that also has 64-bit ones, and so has elements of that size.
static void lower_atomic_part(const Transfer *transfer) {
  Unit *unit = transfer->unit;
  LLVMValueRef atomic = transfer->access->instruction;
  Location location = transfer->access->location;
  if (transfer->piece_size != size_of(unit, transfer->type) ||
      transfer->element != transfer->bits) {
    unit_error(unit, atomic, "Vulkan has no atomic of this size and alignment");
    return;
  }
  LLVMValueRef word = element_pointer(transfer, location);
  LLVMValueRef result = build_atomic_in_word(unit, atomic, word, bit_position(transfer, location));
  if (LLVMIsAStoreInst(atomic))
    LLVMInstructionEraseFromParent(atomic);
  else
    replace_instruction(atomic, result);
}

void lower_access(Pointers *pointers, const Access *access) {
  Unit *unit = pointers->unit;
  LLVMValueRef instruction = access->instruction;
  const Root *root = access->location.root;
  if (!is_shared(root)) // as for a program-scope variable that nothing writes
    drop_ordering(instruction);
  Transfer transfer = {pointers, unit, access, .type = accessed_type(unit, instruction)};
  transfer.element =
      root->element ? root->element : choose_view(unit, transfer.type, access->align);
  if (transfer.element != transfer.type || access->align < size_of(unit, transfer.type))
    transfer.element = scalar_of(transfer.element);
  transfer.piece_size = transfer.element_size = (uint32_t)size_of(unit, transfer.element);
  check_reach(pointers, access, transfer.element_size);
  build_before(unit, instruction);
  if (transfer.element == transfer.type && access->align >= transfer.element_size) {
    keep_whole(&transfer);
    return;
  }
  transfer.bits = integer_like(unit, transfer.element);
  transfer.lane_size = (uint32_t)size_of(unit, scalar_of(transfer.type));
  transfer.piece_size = piece_size(unit, transfer.type, access->align, transfer.element_size);
  if (is_atomic(instruction)) {
    lower_atomic_part(&transfer);
  } else if (LLVMIsALoadInst(instruction)) {
    replace_instruction(instruction, load_in_pieces(&transfer));
  } else {
    store_in_pieces(&transfer, LLVMGetOperand(instruction, 0));
    LLVMInstructionEraseFromParent(instruction);
  }
}
