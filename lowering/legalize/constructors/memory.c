// Each byte remembers the constant that it is a part of, so that addresses survive being stored.
#include "lowering/build/members.h"
#include "lowering/build/values.h"
#include "lowering/legalize/constructors/constructors.h"
#include "utils/llvm/extras.h"

typedef struct Piece {
  LLVMValueRef value;
  int64_t start; // where in the object its first byte is, or would be
} Piece;

typedef struct Object {
  Piece initial;
  Map bytes; // offset + 1 -> the Piece stored there
} Object;

typedef struct Location {
  LLVMValueRef variable;
  Object *object; // NULL after giving up
  int64_t offset;
} Location;

LLVMValueRef add_temporary(Machine *machine, LLVMTypeRef type, AddressSpace space) {
  LLVMValueRef variable = LLVMAddGlobalInAddressSpace(machine->unit->module, type, "", space);
  LLVMSetLinkage(variable, LLVMPrivateLinkage);
  LLVMSetInitializer(variable, LLVMConstNull(type));
  vec_push(&machine->unit->scratch, &machine->temporaries, variable);
  return variable;
}

// NULL when an access of `size` bytes can be made now.
static const char *obstacle_at(Unit *unit, Location at, uint64_t size) {
  if (!at.variable)
    return "follows a pointer that leads to no variable";
  if (LLVMIsDeclaration(at.variable) || space_of(at.variable) == SPACE_LOCAL)
    return arena_printf(&unit->scratch, "uses '%s', which exists only on the device",
                        name_of(at.variable));
  uint64_t room = size_of(unit, LLVMGlobalGetValueType(at.variable));
  return (uint64_t)at.offset > room || size > room - at.offset ? "reaches outside a variable"
                                                               : NULL;
}

static Location locate(Machine *machine, LLVMValueRef pointer, uint64_t size) {
  Unit *unit = machine->unit;
  Location at = {0};
  at.variable = LLVMIsAGlobalVariable(llvm_base_and_offset(unit->module, pointer, &at.offset));
  const char *obstacle = obstacle_at(unit, at, size);
  if (obstacle)
    give_up(machine, obstacle);
  if (!spend(machine, size / sizeof(uint32_t)))
    return at;
  MapValue *object = map_entry(&unit->scratch, &machine->objects, (uintptr_t)at.variable);
  if (!object->pointer)
    object->pointer =
        arena_copy(&unit->scratch, &(Object){.initial.value = LLVMGetInitializer(at.variable)},
                   sizeof(Object));
  at.object = object->pointer;
  return at;
}

static Piece *piece_at(Object *object, int64_t offset) {
  Piece *stored = map_find(&object->bytes, offset + 1).pointer;
  return stored ? stored : &object->initial;
}

static Piece *new_piece(Machine *machine, LLVMValueRef value, int64_t start) {
  return arena_copy(&machine->unit->scratch, &(Piece){value, start}, sizeof(Piece));
}

static void put(Machine *machine, Location at, uint64_t index, Piece *piece) {
  Arena *arena = &machine->unit->scratch;
  if (!at.object->bytes.count)
    vec_push(arena, &machine->written, at.variable);
  map_entry(arena, &at.object->bytes, at.offset + index + 1)->pointer = piece;
}

static uint64_t stored_size(const Machine *machine, LLVMTypeRef type) {
  return LLVMStoreSizeOfType(machine->unit->layout, type);
}

// NULL unless one piece holds it all, and LLVM can read it from there.
static LLVMValueRef read_whole(Machine *machine, Object *object, int64_t offset, LLVMTypeRef type) {
  Piece *piece = piece_at(object, offset);
  for (uint64_t i = 1, size = stored_size(machine, type); i < size; i++)
    if (piece_at(object, offset + (int64_t)i) != piece)
      return NULL;
  return llvm_fold_load(machine->unit->module, piece->value, type, offset - piece->start);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than LLVM's own walks over a type.
static LLVMValueRef read_at(Machine *machine, Object *object, int64_t offset, LLVMTypeRef type) {
  Unit *unit = machine->unit;
  uint64_t size = stored_size(machine, type);
  LLVMValueRef whole = size ? read_whole(machine, object, offset, type) : LLVMConstNull(type);
  if (whole || type == unit->i8)
    return whole;
  bool has_members = is_aggregate(type) ||
                     (is_vector(type) && size == lanes_of(type) * size_of(unit, scalar_of(type)));
  LLVMTypeRef shape = has_members ? type : LLVMArrayType2(unit->i8, size);
  Values members = new_values(unit, member_count(shape));
  for (uint32_t i = 0; i < members.count; i++) {
    members.items[i] = read_at(machine, object, offset + (int64_t)member_offset(unit, shape, i),
                               member_type(shape, i));
    if (!members.items[i])
      return NULL;
  }
  whole = const_composite(shape, members);
  return has_members ? whole : llvm_fold_load(unit->module, whole, type, 0);
}

LLVMValueRef read_memory(Machine *machine, LLVMValueRef pointer, LLVMTypeRef type) {
  Location at = locate(machine, pointer, stored_size(machine, type));
  LLVMValueRef value = at.object ? read_at(machine, at.object, at.offset, type) : NULL;
  return value ? value : give_up(machine, "needs the bytes of an address");
}

void write_memory(Machine *machine, LLVMValueRef pointer, LLVMValueRef value) {
  uint64_t size = stored_size(machine, LLVMTypeOf(value));
  Location at = locate(machine, pointer, size);
  Piece *piece = new_piece(machine, value, at.offset);
  for (uint64_t i = 0; at.object && i < size; i++)
    put(machine, at, i, piece);
}

void fill_memory(Machine *machine, LLVMValueRef to, LLVMValueRef byte, uint64_t size) {
  Location at = locate(machine, to, size);
  for (uint64_t i = 0; at.object && i < size; i++)
    put(machine, at, i, new_piece(machine, byte, at.offset + (int64_t)i));
}

// All is read before any is written, since the two may overlap.
void copy_memory(Machine *machine, LLVMValueRef to, LLVMValueRef from, uint64_t size) {
  Location target = locate(machine, to, size), source = locate(machine, from, size);
  if (!source.object)
    return;
  Vec(Piece *) moved = {0};
  Piece *last = NULL;
  for (uint64_t i = 0; i < size; i++) {
    Piece *piece = piece_at(source.object, source.offset + (int64_t)i);
    vec_push(&machine->unit->scratch, &moved,
             i && piece == last
                 ? vec_last(&moved)
                 : new_piece(machine, piece->value, piece->start - source.offset + target.offset));
    last = piece;
  }
  for (uint32_t i = 0; i < moved.count; i++)
    put(machine, target, i, moved.items[i]);
}

void commit_memory(Machine *machine) {
  vec_each(temporary, &machine->temporaries)
    map_put(&machine->unit->scratch, &machine->objects, *temporary, NULL);
  vec_each(variable, &machine->written) {
    if (!map_get(&machine->objects, *variable) || machine->unit->error)
      continue;
    machine->at = *variable;
    LLVMValueRef contents = read_memory(machine, *variable, LLVMGlobalGetValueType(*variable));
    if (contents)
      LLVMSetInitializer(*variable, contents);
  }
  vec_each(temporary, &machine->temporaries) { // a pointer to one now dangles
    llvm_remove_dead_constant_users(*temporary);
    LLVMReplaceAllUsesWith(*temporary, LLVMConstNull(LLVMTypeOf(*temporary)));
    LLVMDeleteGlobal(*temporary);
  }
}
