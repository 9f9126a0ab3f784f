#include "lowering/vulkan/pointers/contents.h"

#include "lowering/build/members.h"
#include "lowering/vulkan/pointers/address.h"

// A constant that is still to be added to the bytes at `at`, `sign` times.
typedef struct Term {
  LLVMValueRef constant;
  uint64_t at, size;
  int64_t sign;
  unsigned bit; // where in the first byte a lane starts
} Term;

typedef struct Reader {
  Pointers *pointers;
  Root *root;
  Vec(Term) terms;
} Reader;

// Adds to a little-endian integer.
static void add_to(uint8_t *bytes, uint64_t size, uint64_t addend) {
  uint64_t sum = 0;
  size = size < sizeof sum ? size : sizeof sum;
  for (uint64_t i = 0; i < size; i++)
    sum |= (uint64_t)bytes[i] << 8 * i;
  sum += addend;
  for (uint64_t i = 0; i < size; i++)
    bytes[i] = (uint8_t)(sum >> 8 * i);
}

static void push_operand(Reader *reader, Term term, unsigned index, int64_t sign) {
  term.constant = LLVMGetOperand(term.constant, index);
  term.sign *= sign;
  vec_push(reader->pointers->arena, &reader->terms, term);
}

static bool read_expression(Reader *reader, Term term) {
  Pointers *pointers = reader->pointers;
  LLVMOpcode opcode = LLVMGetConstOpcode(term.constant);
  switch (opcode) {
  case LLVMGetElementPtr: {
    for (int i = 1; i < LLVMGetNumOperands(term.constant); i++)
      if (!LLVMIsAConstantInt(LLVMGetOperand(term.constant, (unsigned)i)))
        return false;
    Location moved = location_after_gep(pointers, (Location){.root = reader->root}, term.constant);
    add_to(reader->root->contents->bytes + term.at, term.size,
           (uint64_t)moved.offset.constant * (uint64_t)term.sign);
    break;
  }
  case LLVMAdd:
  case LLVMSub:
    push_operand(reader, term, 1, opcode == LLVMAdd ? 1 : -1);
    break;
  case LLVMAddrSpaceCast:
    note_space_cast(&pointers->roots, term.constant);
    break;
  case LLVMBitCast:
  case LLVMTrunc:
  case LLVMPtrToInt:
  case LLVMPtrToAddr:
  case LLVMIntToPtr:
    break;
  default:
    return false;
  }
  push_operand(reader, term, 0, 1);
  return term.size <= sizeof(uint64_t) && !is_vector(LLVMTypeOf(term.constant));
}

static void push_members(Reader *reader, Term whole) {
  const Unit *unit = reader->pointers->unit;
  LLVMTypeRef type = LLVMTypeOf(whole.constant);
  for (unsigned i = 0; i < member_count(type); i++) {
    LLVMTypeRef member = member_type(type, i);
    uint64_t bit = i * LLVMSizeOfTypeInBits(unit->layout, member); // a vector packs its lanes
    if (!is_vector(type))
      bit = 8 * member_offset(unit, type, i);
    vec_push(reader->pointers->arena, &reader->terms,
             (Term){LLVMGetAggregateElement(whole.constant, i), whole.at + bit / 8,
                    LLVMStoreSizeOfType(unit->layout, member), 1, bit % 8});
  }
}

static void read_number(Reader *reader, Term term) {
  Unit *unit = reader->pointers->unit;
  unsigned width = (unsigned)LLVMSizeOfTypeInBits(unit->layout, LLVMTypeOf(term.constant));
  LLVMTypeRef type = LLVMIntTypeInContext(unit->llvm, width);
  LLVMValueRef bits = LLVMConstBitCast(term.constant, type);
  uint8_t *bytes = reader->root->contents->bytes + term.at;
  if (width <= 64 && !term.bit) {
    add_to(bytes, term.size, LLVMConstIntGetZExtValue(bits) * (uint64_t)term.sign);
    return;
  }
  for (unsigned done = 0; done < width; done += 8) {
    LLVMValueRef rest = LLVMBuildLShr(unit->builder, bits, LLVMConstInt(type, done, false), "");
    LLVMValueRef byte = LLVMBuildIntCast2(unit->builder, rest, unit->i8, false, "");
    add_to(bytes + done / 8, 2, LLVMConstIntGetZExtValue(byte) << term.bit);
  }
}

static bool read_term(Reader *reader, Term term) {
  Pointers *pointers = reader->pointers;
  Contents *contents = reader->root->contents;
  LLVMValueRef constant = term.constant;
  LLVMTypeRef type = LLVMTypeOf(constant);
  Root *target = map_get(&pointers->roots.of_value, constant);
  if (LLVMIsNull(constant) || LLVMIsUndef(constant))
    return true;
  if (LLVMIsAConstantExpr(constant))
    return read_expression(reader, term);
  if (target) {
    vec_push(pointers->arena, &contents->relocations,
             (Relocation){term.at, term.size, target, term.sign});
    let_escape(pointers, &pointers->everywhere, target->alone);
    return target->kind < POOL_COUNT;
  }
  if (LLVMIsAConstantDataSequential(constant)) {
    size_t size;
    const char *bytes = LLVMGetRawDataValues(constant, &size);
    memcpy(contents->bytes + term.at, bytes, size);
  } else if (is_aggregate(type) || is_vector(type)) {
    push_members(reader, term);
  } else if (LLVMIsAConstantInt(constant) || LLVMIsAConstantFP(constant)) {
    read_number(reader, term);
  } else {
    return false;
  }
  return true;
}

void read_contents(Pointers *pointers, Root *root) {
  LLVMValueRef initializer = LLVMGetInitializer(root->value);
  if (!initializer || LLVMIsUndef(initializer))
    return;
  root->contents = arena_new(pointers->arena, Contents);
  if (LLVMIsNull(initializer))
    return;
  root->contents->bytes = arena_alloc(pointers->arena, root->size + CONTENTS_PADDING);
  Reader reader = {.pointers = pointers, .root = root};
  uint64_t size = LLVMStoreSizeOfType(pointers->unit->layout, LLVMTypeOf(initializer));
  vec_push(pointers->arena, &reader.terms, (Term){initializer, .size = size, .sign = 1});
  while (reader.terms.count && !pointers->unit->error) {
    Term term = vec_pop(&reader.terms);
    if (!read_term(&reader, term))
      unit_error(pointers->unit, root->value, "on Vulkan an initialiser cannot hold %s",
                 operand_text(pointers->arena, term.constant));
  }
}

void finish_contents(Pointers *pointers, Root *root) {
  Contents *contents = root->contents;
  vec_each(relocation, &contents->relocations) {
    Root *target = relocation->root;
    Location location = {holder_of(&pointers->roots, target),
                         .offset.constant = (int64_t)target->start};
    add_to(contents->bytes + relocation->at, relocation->size,
           LLVMConstIntGetZExtValue(build_integer(pointers, location)) *
               (uint64_t)relocation->sign);
  }
  if (!root->pooled)
    return;
  Root *pool = holder_of(&pointers->roots, root);
  if (!pool->contents)
    pool->contents = arena_new(pointers->arena, Contents);
  if (contents->bytes && !pool->contents->bytes)
    pool->contents->bytes = arena_alloc(pointers->arena, pool->size + CONTENTS_PADDING);
  if (contents->bytes)
    memcpy(pool->contents->bytes + root->start, contents->bytes, root->size);
}
