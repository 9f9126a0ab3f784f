// SPIR-V's types as LLVM's, and OpenCL C's names for them.
#include "analysis/handles.h"
#include "import/spirv/importer.h"

enum { WIDEST_INTEGER = 4096, MOST_LANES = 1024 };
static const uint64_t most_leaves = UINT64_C(1) << 40; // so that no size overflows

static AddressSpace space_named(Importer *r, SpvStorageClass storage) {
  switch (storage) {
  case SpvStorageClassFunction:
  case SpvStorageClassCodeSectionINTEL:
    return SPACE_FUNCTION;
  case SpvStorageClassCrossWorkgroup:
  case SpvStorageClassDeviceOnlyINTEL: // these two are parts of global memory
  case SpvStorageClassHostOnlyINTEL:
    return SPACE_GLOBAL;
  case SpvStorageClassUniformConstant:
    return SPACE_CONSTANT;
  case SpvStorageClassWorkgroup:
    return SPACE_LOCAL;
  case SpvStorageClassGeneric:
    return SPACE_GENERIC;
  case SpvStorageClassInput:
    return SPACE_INPUT;
  default:
    reject(r, "OpenCL has no storage class %u", storage);
  }
}

const Type *pointee_type(Importer *r, const Type *pointer) {
  const SpirvInstruction *definition = &pointer->definition;
  return definition->op == SpvOpTypePointer ? type_named(r, definition->operands[1]) : NULL;
}

const Type *member_of(Importer *r, const Type *composite, uint64_t index) {
  const SpirvInstruction *definition = &composite->definition;
  if (definition->op == SpvOpTypeArray || definition->op == SpvOpTypeVector)
    return type_named(r, definition->operands[0]);
  if (definition->op != SpvOpTypeStruct || index >= definition->count)
    reject(r, "the type %%%u has no member %llu", definition->result, (unsigned long long)index);
  return type_named(r, definition->operands[index]);
}

// Counts `count` members of this type towards the limits.
static LLVMTypeRef add_members(Importer *r, Type *type, uint32_t id, uint64_t count) {
  const Type *member = sized_type(r, id);
  if (member->depth >= DEEPEST_NESTING)
    reject(r, "types are nested more than %d deep", DEEPEST_NESTING);
  if (count > (most_leaves - type->leaves) / member->leaves)
    reject(r, "the type is too large");
  type->leaves += count * member->leaves;
  type->depth = member->depth < type->depth ? type->depth : member->depth + 1;
  return member->llvm;
}

static LLVMTypeRef named_struct(Importer *r, const char *name) {
  return LLVMStructCreateNamed(r->unit->llvm, name && *name ? name : "struct");
}

static LLVMTypeRef read_struct(Importer *r, Type *type) {
  LLVMTypeRef *members = arena_array(&r->unit->scratch, LLVMTypeRef, r->at.count);
  for (uint32_t i = 0; i < r->at.count; i++)
    members[i] = add_members(r, type, word_at(r, i), 1);
  LLVMTypeRef made = named_struct(r, entry_of(r, r->at.result)->name);
  LLVMStructSetBody(made, members, r->at.count,
                    decoration_of(r, r->at.result, SpvDecorationCPacked) != NULL);
  return made;
}

static LLVMTypeRef read_signature(Importer *r) {
  LLVMTypeRef *parts = arena_array(&r->unit->scratch, LLVMTypeRef, r->at.count);
  for (uint32_t i = 0; i < r->at.count; i++) {
    const Type *part = type_named(r, word_at(r, i));
    parts[i] = (!i && is_void(part->llvm) ? part : sized_type(r, word_at(r, i)))->llvm;
  }
  return LLVMFunctionType(parts[0], parts + 1, r->at.count - 1, false);
}

static LLVMTypeRef read_float(Importer *r) {
  enum { BFLOAT16 = 0 }; // SPV_KHR_bfloat16
  LLVMContextRef llvm = r->unit->llvm;
  uint32_t width = word_at(r, 0);
  if (r->at.count > 1 && width == 16 && word_at(r, 1) == BFLOAT16)
    return LLVMBFloatTypeInContext(llvm);
  if (r->at.count > 1 || (width != 16 && width != 32 && width != 64))
    reject(r, "LLVM has no such floating-point type");
  return width == 16   ? LLVMHalfTypeInContext(llvm)
         : width == 32 ? LLVMFloatTypeInContext(llvm)
                       : LLVMDoubleTypeInContext(llvm);
}

static LLVMTypeRef read_vector(Importer *r, Type *type) {
  LLVMTypeRef lane = add_members(r, type, word_at(r, 0), word_at(r, 1));
  if (!word_at(r, 1) || word_at(r, 1) > MOST_LANES || is_vector(lane) || is_aggregate(lane) ||
      handle_of(r, type_named(r, word_at(r, 0))))
    reject(r, "there is no such vector");
  return LLVMVectorType(lane, word_at(r, 1));
}

// target("spirv.Name", types..., integers...), from the operands of OpTypeName.
static LLVMTypeRef target_type(Importer *r, SpirvInstruction definition) {
  Arena *scratch = &r->unit->scratch;
  const char *name = arena_printf(scratch, "spirv.%s", definition.entry->name + strlen("Type"));
  if (definition.op == SpvOpTypeSampledImage)
    definition = type_named(r, definition.operands[0])->definition;
  Types types = {0};
  Indices numbers = {0};
  for (uint32_t i = 0; i < definition.count; i++) {
    const GrammarOperand *operand = operand_for_value(definition.entry, i);
    uint32_t word = definition.operands[i];
    if (!operand || !is_id_operand(operand)) {
      vec_push(scratch, &numbers, word);
    } else if (entry_of(r, word)->kind == KIND_TYPE) {
      expect(r, !type_named(r, word)->depth);
      vec_push(scratch, &types, type_named(r, word)->llvm);
    } else {
      vec_push(scratch, &numbers, (uint32_t)number_of(r, word));
    }
  }
  if (definition.op == SpvOpTypeImage) {
    if (numbers.count == IMAGE_ACCESS)
      vec_push(scratch, &numbers, SpvAccessQualifierReadOnly);
    expect(r, types.count == 1 && numbers.count == IMAGE_PARAMETER_COUNT);
    SpvDim dim = numbers.items[IMAGE_DIM];
    if ((dim > SpvDim3D && dim != SpvDimBuffer) ||
        numbers.items[IMAGE_ACCESS] > SpvAccessQualifierReadWrite)
      reject(r, "OpenCL has no such image");
  }
  return LLVMTargetExtTypeInContext(r->unit->llvm, name, types.items, types.count, numbers.items,
                                    numbers.count);
}

static bool is_opencl_handle(SpvOp op) {
  return (op >= SpvOpTypeImage && op <= SpvOpTypeSampledImage) ||
         (op >= SpvOpTypeEvent && op <= SpvOpTypePipe);
}

LLVMTypeRef handle_of(Importer *r, const Type *type) {
  if (LLVMGetTypeKind(type->llvm) == LLVMTargetExtTypeKind)
    return type->llvm;
  return is_opencl_handle(type->definition.op) ? target_type(r, type->definition) : NULL;
}

// The address spaces are those of clang's SPIR target, from before it had target types.
static LLVMTypeRef read_handle(Importer *r, Type *type) {
  SpvOp op = r->at.op;
  if (op == SpvOpTypeSampledImage)
    expect(r, type_named(r, word_at(r, 0))->definition.op == SpvOpTypeImage);
  LLVMTypeRef handle = target_type(r, r->at);
  type->depth = 1;
  if (r->request->spelling == SPELL_FRIENDLY || !is_opencl_handle(op))
    return handle;
  bool is_memory = op == SpvOpTypeImage || op == SpvOpTypeSampledImage || op == SpvOpTypePipe;
  return LLVMPointerTypeInContext(r->unit->llvm, op == SpvOpTypeSampler ? SPACE_CONSTANT
                                                 : is_memory            ? SPACE_GLOBAL
                                                                        : SPACE_FUNCTION);
}

static LLVMTypeRef read_sized_type(Importer *r, Type *type) {
  LLVMContextRef llvm = r->unit->llvm;
  switch ((unsigned)r->at.op) {
  case SpvOpTypeBool:
    return r->unit->i1;
  case SpvOpTypeInt:
    if (!word_at(r, 0) || word_at(r, 0) > WIDEST_INTEGER)
      reject(r, "an integer has from 1 to %d bits", WIDEST_INTEGER);
    return LLVMIntTypeInContext(llvm, word_at(r, 0));
  case SpvOpTypeFloat:
    return read_float(r);
  case SpvOpTypeVector:
    return read_vector(r, type);
  case SpvOpTypeArray: {
    uint64_t length = number_of(r, word_at(r, 1));
    return LLVMArrayType2(add_members(r, type, word_at(r, 0), length), length);
  }
  case SpvOpTypeStruct:
    return read_struct(r, type);
  case SpvOpTypePointer:
  case OP_UNTYPED_POINTER:
    return LLVMPointerTypeInContext(llvm, space_named(r, word_at(r, 0)));
  case SpvOpTypeMatrix:
  case SpvOpTypeRuntimeArray:
    reject(r, "only shaders have this type");
  default:
    return read_handle(r, type);
  }
}

bool read_type(Importer *r) {
  if (!starts_with(r->at.entry->name, "Type"))
    return false;
  Type type = {.definition = r->at};
  if (r->at.op == SpvOpTypeForwardPointer) { // LLVM's pointer needs no pointee yet
    r->at = type.definition = spirv_definition(&r->module, word_at(r, 0));
    if (r->at.op != SpvOpTypePointer && (unsigned)r->at.op != OP_UNTYPED_POINTER)
      reject(r, "a forward pointer names what is no pointer");
  }
  if (!r->at.result)
    return false;
  if (r->at.op == SpvOpTypeVoid) {
    type.llvm = LLVMVoidTypeInContext(r->unit->llvm);
  } else if (r->at.op == SpvOpTypeOpaque) {
    type = (Type){r->at, named_struct(r, spirv_string(r->at, 0)), .depth = 1};
  } else if (r->at.op == SpvOpTypeFunction) {
    type = (Type){r->at, read_signature(r), .depth = 1};
  } else {
    type.llvm = read_sized_type(r, &type);
    type.leaves += !type.leaves;
  }
  Entry *entry = entry_of(r, r->at.result);
  entry->kind = KIND_TYPE;
  entry->type = arena_copy(&r->unit->arena, &type, sizeof type);
  return true;
}

const char *image_name(Importer *r, LLVMTypeRef image) {
  return arena_printf(&r->unit->scratch, "image%ud%s%s%s%s", image_dimensions(image),
                      image_parameter(image, IMAGE_DIM) == SpvDimBuffer ? "_buffer" : "",
                      image_parameter(image, IMAGE_IS_ARRAY) ? "_array" : "",
                      image_parameter(image, IMAGE_IS_MULTISAMPLED) ? "_msaa" : "",
                      image_parameter(image, IMAGE_IS_DEPTH) == 1 ? "_depth" : "");
}
