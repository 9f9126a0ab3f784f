// What each id stands for, with its name and its decorations.
#include "import/spirv/importer.h"
#include "utils/llvm/extras.h"

enum { WEIGHT_FOR_A_STEP = 8 };

void reject(Importer *r, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *reason = arena_vprintf(r->outcome_arena, format, arguments);
  va_end(arguments);
  r->outcome->error = !r->at.entry
                          ? reason
                          : arena_printf(r->outcome_arena, "Op%s at word %td: %s",
                                         r->at.entry->name, r->at.start - r->module.words, reason);
  longjmp(r->on_error, 1);
}

void reject_types(Importer *r) { reject(r, "the types of its operands and result do not fit"); }

void charge(Importer *r, uint64_t steps) {
  if (steps > r->budget)
    reject(r, "the IR would be out of all proportion to the module's size");
  r->budget -= steps;
}

SpirvInstruction in_full(Importer *r, SpirvInstruction first) {
  SpvOp more = first.op == SpvOpTypeStruct              ? SpvOpTypeStructContinuedINTEL
               : first.op == SpvOpConstantComposite     ? SpvOpConstantCompositeContinuedINTEL
               : first.op == SpvOpSpecConstantComposite ? SpvOpSpecConstantCompositeContinuedINTEL
                                                        : SpvOpNop;
  if (!more || spirv_next(&r->module, first).op != more)
    return first;
  Indices members = {0};
  for (SpirvInstruction part = first; part.start == first.start || part.op == more;
       part = spirv_next(&r->module, part))
    for (uint32_t i = 0; i < part.count; i++)
      vec_push(&r->unit->arena, &members, part.operands[i]);
  charge(r, members.count);
  first.operands = members.items;
  first.count = members.count;
  return first;
}

Entry *entry_of(Importer *r, uint32_t id) {
  if (!id || id >= r->module.bound)
    reject(r, "%%%u is not an id of the module", id);
  return &r->entries[id];
}

const Type *type_named(Importer *r, uint32_t id) {
  const Entry *entry = entry_of(r, id);
  if (entry->kind != KIND_TYPE)
    reject(r, "%%%u is not a type that is defined before it", id);
  return entry->type;
}

const Type *sized_type(Importer *r, uint32_t id) {
  const Type *type = type_named(r, id);
  if (!type->leaves)
    reject(r, "no value can have the type %%%u", id);
  return type;
}

const Type *type_of_value(Importer *r, uint32_t id) {
  value_of(r, id);
  return type_named(r, entry_of(r, id)->type_id);
}

LLVMValueRef value_of(Importer *r, uint32_t id) {
  Entry *entry = entry_of(r, id);
  if (entry->weight && r->body.id)
    charge(r, entry->weight / WEIGHT_FOR_A_STEP);
  if (entry->kind == KIND_VALUE && (!entry->function || entry->function == r->body.id))
    return entry->value;
  if (entry->kind == KIND_BUILTIN_POINTER)
    reject(r, "a builtin variable can only be loaded");
  if (entry->kind != KIND_COMPUTED)
    reject(r, "%%%u is not a value that is defined before it", id);
  if (entry->function != r->body.id)
    compute_constant(r, id);
  return entry->value;
}

bool is_known_number(Importer *r, uint32_t id, uint64_t *number) {
  if (entry_of(r, id)->kind == KIND_COMPUTED)
    return false;
  LLVMValueRef value = value_of(r, id);
  if (!LLVMIsAConstantInt(value) || !is_integer(LLVMTypeOf(value)) ||
      LLVMGetIntTypeWidth(LLVMTypeOf(value)) > 64)
    return false;
  *number = LLVMConstIntGetZExtValue(value);
  return true;
}

uint64_t number_of(Importer *r, uint32_t id) {
  uint64_t number;
  if (is_known_number(r, id, &number))
    return number;
  if (entry_of(r, id)->kind == KIND_COMPUTED && !r->request->fixes_constants)
    reject(r,
           "%%%u depends on a specialization constant, which cannot stay open here; fix it "
           "first with llvm-spirv -r --spec-const",
           id);
  reject(r, "%%%u is not an integer constant", id);
}

const char *text_of(Importer *r, uint32_t id) {
  SpirvInstruction string = spirv_definition(&r->module, id);
  if (string.op != SpvOpString)
    reject(r, "%%%u is not a string", id);
  return spirv_string(string, 0);
}

LLVMValueRef typed_value_at(Importer *r, unsigned index, LLVMTypeRef type) {
  LLVMValueRef value = value_at(r, index);
  expect(r, LLVMTypeOf(value) == type);
  return value;
}

LLVMValueRef integer_at(Importer *r, unsigned index) {
  LLVMValueRef value = value_at(r, index);
  expect(r, is_integer(LLVMTypeOf(value)));
  return value;
}

LLVMValueRef pointer_at_operand(Importer *r, unsigned index) {
  LLVMValueRef value = value_at(r, index);
  expect(r, is_pointer(LLVMTypeOf(value)));
  return value;
}

LLVMTypeRef type_of_result(Importer *r) {
  if (!r->at.entry->has_type)
    return LLVMVoidTypeInContext(r->unit->llvm);
  const Type *type = type_named(r, r->at.type);
  return (type->definition.op == SpvOpTypeVoid ? type : sized_type(r, r->at.type))->llvm;
}

// The size of the current instruction's constant as a tree, in which a part counts each time that
// it is used. LLVM's bitcode writer walks it so, by recursion, wherever an instruction has it.
static uint32_t weight_of_result(Importer *r) {
  bool *is_id = arena_array(&r->unit->scratch, bool, r->at.count);
  spirv_find_ids(&r->module, r->at, is_id);
  uint64_t weight = 1;
  for (uint32_t i = 0; i < r->at.count; i++)
    weight += is_id[i] ? entry_of(r, r->at.operands[i])->weight : 0;
  return weight < UINT32_MAX ? (uint32_t)weight : UINT32_MAX;
}

void define(Importer *r, LLVMValueRef value) {
  LLVMTypeRef type = type_of_result(r);
  if (is_void(type))
    return;
  expect(r, value && LLVMTypeOf(value) == type);
  Entry *entry = &r->entries[r->at.result];
  bool has_parts =
      LLVMIsAConstant(value) && !LLVMIsAGlobalValue(value) && LLVMGetNumOperands(value);
  entry->weight = has_parts ? weight_of_result(r) : 0;
  if (entry->weight > DEEPEST_NESTING && LLVMIsAConstantExpr(value)) { // it goes on as instructions
    charge(r, entry->weight / WEIGHT_FOR_A_STEP);
    value = LLVMBuildFreeze(r->builder, value, "");
    entry->weight = 0;
  }
  entry->value = value;
  entry->type_id = r->at.type;
  entry->function = r->body.id;
  entry->kind = entry->kind == KIND_COMPUTED ? KIND_COMPUTED : KIND_VALUE;
}

static void decorate(Importer *r, uint32_t id, Decoration decoration) {
  Entry *entry = entry_of(r, id);
  decoration.next = entry->decorations;
  entry->decorations = arena_copy(&r->unit->arena, &decoration, sizeof decoration);
}

void read_annotation(Importer *r) {
  if (r->at.op == SpvOpName) {
    entry_of(r, word_at(r, 0))->name = spirv_string(r->at, 1);
  } else if (r->at.op == SpvOpGroupDecorate) {
    for (uint32_t i = 1; i < r->at.count; i++)
      for (const Decoration *each = entry_of(r, word_at(r, 0))->decorations; each;
           each = each->next) {
        charge(r, 4);
        decorate(r, word_at(r, i), *each);
      }
  } else {
    decorate(r, word_at(r, 0),
             (Decoration){.kind = word_at(r, 1), r->at.operands + 2, r->at.count - 2});
  }
}

const Decoration *decoration_of(Importer *r, uint32_t id, SpvDecoration kind) {
  const Decoration *decoration = entry_of(r, id)->decorations;
  for (; decoration && decoration->kind != kind; decoration = decoration->next)
    charge(r, 1);
  return decoration;
}

uint32_t decoration_number(Importer *r, uint32_t id, SpvDecoration kind, uint32_t otherwise) {
  const Decoration *decoration = decoration_of(r, id, kind);
  return decoration && decoration->count ? decoration->operands[0] : otherwise;
}

const char *linkage_name(Importer *r, uint32_t id) {
  const Decoration *linkage = decoration_of(r, id, SpvDecorationLinkageAttributes);
  return linkage ? (const char *)linkage->operands : NULL;
}

static void set_name(Importer *r, LLVMValueRef global, const char *name) {
  charge(r, strlen(name) / sizeof(uint32_t));
  LLVMSetValueName2(global, name, strlen(name));
}

void claim_name(Importer *r, LLVMValueRef global, const char *name) {
  LLVMValueRef holder = LLVMGetNamedFunction(r->unit->module, name);
  holder = holder ? holder : LLVMGetNamedGlobal(r->unit->module, name);
  if (holder)
    set_name(r, holder, "");
  set_name(r, global, name);
  if (holder && holder != global)
    set_name(r, holder, name); // LLVM adds a suffix
}

static bool is_taken_by_link(Importer *r, const char *name) {
  LLVMValueRef holder = LLVMGetNamedFunction(r->unit->module, name);
  holder = holder ? holder : LLVMGetNamedGlobal(r->unit->module, name);
  return holder && !has_local_linkage(holder) && !map_get(&r->builtins, holder);
}

bool name_global(Importer *r, uint32_t id, LLVMValueRef global) {
  const Decoration *linkage = decoration_of(r, id, SpvDecorationLinkageAttributes);
  uint32_t kind = linkage ? linkage->operands[linkage->count - 1] : SpvLinkageTypeMax;
  const char *name = linkage ? linkage_name(r, id) : entry_of(r, id)->name;
  bool is_import = kind == SpvLinkageTypeImport;
  // LLVM keeps these names for its intrinsics and its lists of constructors.
  if (name && starts_with(name, "llvm.") && !(is_import && LLVMIsAFunction(global)))
    name = NULL;
  // A kernel may have the name of an export, which it then stands for.
  bool is_linked = linkage && name && *name && !is_taken_by_link(r, name);
  if (is_linked)
    claim_name(r, global, name);
  else if (is_import)
    reject(r, "the import %%%u has no name of its own", id);
  else if (name)
    set_name(r, global, name);
  LLVMSetLinkage(global, !is_linked                          ? LLVMInternalLinkage
                         : kind == SpvLinkageTypeLinkOnceODR ? LLVMWeakODRLinkage
                                                             : LLVMExternalLinkage);
  return is_import;
}
