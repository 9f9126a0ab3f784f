// Source types, within what spirv-val accepts. Its 2023 releases, which the Vulkan validation
// layers of that time embed, take only a DebugTypeBasic under a pointer or a qualifier, and every
// release does under a typedef or a vector. So:
//   - a typedef or a qualifier of anything else is that type itself;
//   - a pointer to anything else points at a stand-in, which has only the name and the size;
//   - a vector of more than four lanes is an array.
// As a pointer never leads to a record, no type needs a forward reference.
#include "emit/debug/dwarf.h"
#include "emit/debug/state.h"

enum { MOST_ELEMENTS = 32000 }; // two operands for each fit in an instruction
enum { MOST_ALIASES = 64 };     // in a row; LLVM's verifier lets them form a cycle
enum { MOST_VECTOR_LANES = 4 };

static bool is_alias(const DebugNode *type) {
  return type->kind == NODE_TYPEDEF || type->kind == NODE_QUALIFIER;
}

DebugNode underlying_type(LLVMMetadataRef node) {
  DebugNode type = llvm_debug_node(node);
  const char *name = type.name;
  for (int i = 0; i < MOST_ALIASES && is_alias(&type); i++) {
    type = llvm_debug_node(type.type);
    name = *name ? name : type.name;
  }
  type.name = name;
  return type;
}

static unsigned element_count(const DebugNode *type) {
  unsigned count = llvm_tuple_size(type->elements);
  return count < MOST_ELEMENTS ? count : MOST_ELEMENTS;
}

static DebugNode element_of(const DebugNode *type, unsigned index) {
  return llvm_debug_node(llvm_tuple_item(type->elements, index));
}

// Sizes are 32-bit constants, so that debug info never needs Int64.
static Id bits_id(Emitter *e, uint64_t bits) {
  return word_id(e, bits <= UINT32_MAX ? (uint32_t)bits : 0);
}

static bool is_field(const DebugNode *member) {
  return member->kind == NODE_MEMBER && !(member->flags & LLVMDIFlagStaticMember) &&
         member->offset <= UINT32_MAX;
}

void push_type_parts(Arena *arena, const DebugNode *type, MetadataNodes *parts) {
  if (type->kind != NODE_POINTER || underlying_type(type->type).kind == NODE_BASIC)
    vec_push(arena, parts, type->type);
  for (unsigned i = element_count(type); i--;) {
    DebugNode element = element_of(type, i);
    if (type->kind == NODE_SIGNATURE)
      vec_push(arena, parts, llvm_tuple_item(type->elements, i));
    else if (is_field(&element))
      vec_push(arena, parts, element.type);
  }
}

static Id write_basic(Emitter *e, const DebugNode *type, uint32_t encoding) {
  Operands operands = OPERANDS(debug_string(e, type->name), bits_id(e, type->size),
                               debug_number(e, encoding), debug_number(e, 0));
  operands.count -= e->debug->format == DEBUG_OPENCL; // which has no flags here
  return debug_define(e, DEBUG(DebugTypeBasic), operands);
}

static Id stand_in_id(Emitter *e, LLVMMetadataRef node) {
  Described *state = described(e, node);
  if (!state->stand_in) {
    DebugNode type = underlying_type(node);
    if (!*type.name)
      type.name = type.size ? "<unnamed>" : "void";
    state->stand_in = write_basic(e, &type, DEBUG(Unspecified));
  }
  return state->stand_in;
}

Id debug_type_id(Emitter *e, LLVMMetadataRef node) {
  Id id = described(e, node)->id;
  return id ? id : stand_in_id(e, node);
}

static uint32_t encoding_of(const DebugNode *type) {
  static const uint8_t encodings[] = {
      [DW_ATE_address] = DEBUG(Address),
      [DW_ATE_boolean] = DEBUG(Boolean),
      [DW_ATE_float] = DEBUG(Float),
      [DW_ATE_signed] = DEBUG(Signed),
      [DW_ATE_signed_char] = DEBUG(SignedChar),
      [DW_ATE_unsigned] = DEBUG(Unsigned),
      [DW_ATE_unsigned_char] = DEBUG(UnsignedChar),
      [DW_ATE_UTF] = DEBUG(Unsigned),
  };
  return type->encoding < COUNT_OF(encodings) ? encodings[type->encoding] : DEBUG(Unspecified);
}

// Not storage_class(), which may require a capability.
static SpvStorageClass storage_of(const Emitter *e, const DebugNode *pointer) {
  switch (pointer->address_space) {
  case SPACE_FUNCTION:
    return SpvStorageClassFunction;
  case SPACE_LOCAL:
    return SpvStorageClassWorkgroup;
  case SPACE_CONSTANT:
    return e->api->constant_storage;
  case SPACE_GENERIC:
    if (module_has_capability(&e->module, SpvCapabilityGenericPointer))
      return SpvStorageClassGeneric;
    return SpvStorageClassFunction;
  default:
    return e->api->global_storage;
  }
}

static Id write_pointer(Emitter *e, const DebugNode *type) {
  Id target = described(e, type->type)->basic;
  uint32_t flags = (type->tag == DW_TAG_reference_type ? DEBUG(FlagLValueReference) : 0) |
                   (type->tag == DW_TAG_rvalue_reference_type ? DEBUG(FlagRValueReference) : 0);
  return debug_define(e, DEBUG(DebugTypePointer),
                      OPERANDS(target ? target : stand_in_id(e, type->type),
                               debug_number(e, storage_of(e, type)), debug_number(e, flags)));
}

static uint32_t qualifier_of(const DebugNode *type) {
  switch (type->tag) {
  case DW_TAG_const_type:
    return DEBUG(ConstType);
  case DW_TAG_volatile_type:
    return DEBUG(VolatileType);
  case DW_TAG_restrict_type:
    return DEBUG(RestrictType);
  default:
    return DEBUG(AtomicType);
  }
}

static Id write_alias(Emitter *e, LLVMMetadataRef node, const DebugNode *type) {
  Id basic = described(e, node)->basic = described(e, type->type)->basic;
  if (!basic)
    return debug_type_id(e, type->type);
  if (type->kind == NODE_QUALIFIER)
    return debug_define(e, DEBUG(DebugTypeQualifier),
                        OPERANDS(basic, debug_number(e, qualifier_of(type))));
  return debug_define(
      e, DEBUG(DebugTypedef),
      OPERANDS(debug_string(e, type->name), basic, PLACE_OF(e, type), debug_parent_id(e, type)));
}

static Id write_array(Emitter *e, LLVMMetadataRef node, const DebugNode *type) {
  Indices operands = {0};
  vec_push(&e->unit->scratch, &operands, debug_type_id(e, type->type));
  int64_t count = 0;
  for (unsigned i = 0; i < element_count(type); i++) {
    count = element_of(type, i).value;
    if (count <= 0 || count > UINT32_MAX)
      return stand_in_id(e, node);
    vec_push(&e->unit->scratch, &operands, word_id(e, (uint32_t)count));
  }
  if (!count)
    return stand_in_id(e, node);
  Id lane = described(e, type->type)->basic;
  if (type->flags & LLVMDIFlagVector && lane && count <= MOST_VECTOR_LANES)
    return debug_define(e, DEBUG(DebugTypeVector),
                        OPERANDS(lane, debug_number(e, (uint32_t)count)));
  return debug_define(e, DEBUG(DebugTypeArray), operands_in(&operands));
}

static Id write_enumeration(Emitter *e, LLVMMetadataRef node, const DebugNode *type) {
  if (!type->size || type->size > UINT32_MAX)
    return stand_in_id(e, node);
  Indices operands = {0};
  push_operands(&e->unit->scratch, &operands,
                OPERANDS(debug_string(e, type->name),
                         type->type ? debug_type_id(e, type->type) : e->debug->none,
                         PLACE_OF(e, type), debug_parent_id(e, type), bits_id(e, type->size),
                         debug_flags(e, type)));
  for (unsigned i = 0; i < element_count(type); i++) {
    DebugNode item = element_of(type, i);
    if (item.kind == NODE_ENUMERATOR && item.value >= INT32_MIN && item.value <= UINT32_MAX)
      push_operands(&e->unit->scratch, &operands,
                    OPERANDS(word_id(e, (uint32_t)item.value), debug_string(e, item.name)));
  }
  return debug_define(e, DEBUG(DebugTypeEnum), operands_in(&operands));
}

// A base class is a member with the name of its type, since spirv-val reads the non-semantic
// DebugTypeInheritance with the operands of OpenCL's.
static void write_field(Emitter *e, Id id, DebugNode field, Id record) {
  if (field.tag == DW_TAG_inheritance) {
    DebugNode base = underlying_type(field.type);
    field.name = base.name;
    field.size = base.size;
  }
  Indices operands = {0};
  push_operands(
      &e->unit->scratch, &operands,
      OPERANDS(debug_string(e, field.name), debug_type_id(e, field.type), PLACE_OF(e, &field)));
  if (e->debug->format == DEBUG_OPENCL)
    vec_push(&e->unit->scratch, &operands, record);
  push_operands(&e->unit->scratch, &operands,
                OPERANDS(bits_id(e, field.offset), bits_id(e, field.size), debug_flags(e, &field)));
  debug_define_as(e, id, DEBUG(DebugTypeMember), operands_in(&operands));
}

static uint32_t record_tag(const DebugNode *type) {
  if (type->tag == DW_TAG_class_type)
    return DEBUG(Class);
  return type->tag == DW_TAG_union_type ? DEBUG(Union) : DEBUG(Structure);
}

// In OpenCL's set the members name their record, which refers forward to them.
static Id write_record(Emitter *e, const DebugNode *type) {
  Id id = module_new_id(&e->module);
  Indices operands = {0};
  push_operands(&e->unit->scratch, &operands,
                OPERANDS(debug_string(e, type->name), debug_number(e, record_tag(type)),
                         PLACE_OF(e, type), debug_parent_id(e, type), debug_string(e, ""),
                         bits_id(e, type->size), debug_flags(e, type)));
  uint32_t next = operands.count;
  Vec(DebugNode) fields = {0};
  for (unsigned i = 0; i < element_count(type); i++) {
    DebugNode element = element_of(type, i);
    if (is_field(&element)) {
      vec_push(&e->unit->scratch, &fields, element);
      vec_push(&e->unit->scratch, &operands, module_new_id(&e->module));
    }
  }
  if (e->debug->format == DEBUG_OPENCL)
    debug_define_as(e, id, DEBUG(DebugTypeComposite), operands_in(&operands));
  vec_each(field, &fields)
    write_field(e, operands.items[next++], *field, id);
  if (e->debug->format == DEBUG_SHADER)
    debug_define_as(e, id, DEBUG(DebugTypeComposite), operands_in(&operands));
  return id;
}

// The first element is the result. Any other that is null stands for "...".
static Id write_signature(Emitter *e, const DebugNode *type) {
  Indices operands = {0};
  push_operands(&e->unit->scratch, &operands, OPERANDS(debug_flags(e, type), e->debug->void_type));
  for (unsigned i = 0; i < element_count(type); i++) {
    LLVMMetadataRef part = llvm_tuple_item(type->elements, i);
    if (part && i == 0)
      vec_last(&operands) = debug_type_id(e, part);
    else if (part)
      vec_push(&e->unit->scratch, &operands, debug_type_id(e, part));
  }
  return debug_define(e, DEBUG(DebugTypeFunction), operands_in(&operands));
}

Id write_debug_type(Emitter *e, LLVMMetadataRef node, const DebugNode *type) {
  switch (type->kind) {
  case NODE_BASIC:
    return described(e, node)->basic = write_basic(e, type, encoding_of(type));
  case NODE_POINTER:
    return write_pointer(e, type);
  case NODE_QUALIFIER:
  case NODE_TYPEDEF:
    return write_alias(e, node, type);
  case NODE_ARRAY:
    return write_array(e, node, type);
  case NODE_ENUMERATION:
    return write_enumeration(e, node, type);
  case NODE_RECORD:
    return write_record(e, type);
  case NODE_SIGNATURE:
    return write_signature(e, type);
  default:
    return stand_in_id(e, node);
  }
}
