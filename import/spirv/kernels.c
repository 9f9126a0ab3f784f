// Entry points as kernels, with the metadata that clang would give them and their module.
#include "analysis/handles.h"
#include "analysis/kernel_modes.h"
#include "import/spirv/calls.h"
#include "utils/llvm/extras.h"

typedef Vec(LLVMMetadataRef) Nodes;

static LLVMMetadataRef number_node(Importer *r, uint32_t number) {
  return LLVMValueAsMetadata(LLVMConstInt(r->unit->i32, number, false));
}

static LLVMMetadataRef text_node(Importer *r, const char *string) {
  return LLVMMDStringInContext2(r->unit->llvm, string, strlen(string));
}

static LLVMMetadataRef tuple_of(Importer *r, Nodes nodes) {
  return LLVMMDNodeInContext2(r->unit->llvm, nodes.items, nodes.count);
}

LLVMMetadataRef numbers_node(Importer *r, const uint32_t *numbers, unsigned count) {
  Nodes nodes = {0};
  for (unsigned i = 0; i < count; i++)
    vec_push(&r->unit->scratch, &nodes, number_node(r, numbers[i]));
  return tuple_of(r, nodes);
}

static void attach(Importer *r, LLVMValueRef global, const char *kind, LLVMMetadataRef node) {
  LLVMGlobalSetMetadata(global, LLVMGetMDKindIDInContext(r->unit->llvm, kind, strlen(kind)), node);
}

static void add_to_list(Importer *r, const char *list, LLVMMetadataRef node) {
  LLVMAddNamedMetadataOperand(r->unit->module, list, LLVMMetadataAsValue(r->unit->llvm, node));
}

void read_entry_point(Importer *r) {
  if (word_at(r, 0) != SpvExecutionModelKernel)
    reject(r, "this is a shader; Sprig reads only OpenCL's SPIR-V");
  const char *name = spirv_string(r->at, 2);
  if (!*name || starts_with(name, "llvm."))
    reject(r, "a kernel cannot be called '%.80s'", name);
  vec_push(&r->unit->arena, &r->kernels, (Kernel){word_at(r, 1), name});
}

static SpirvInstruction next_with_meaning(Importer *r, SpirvInstruction instruction) {
  do {
    charge(r, 1);
    instruction = spirv_next(&r->module, instruction);
  } while (instruction.start && is_remark(r, instruction));
  return instruction;
}

// llvm-spirv exports a kernel as a function, and makes the entry point a wrapper that only calls
// it. Returns the function that such a wrapper calls, or else the entry point itself.
static uint32_t unwrapped(Importer *r, Kernel kernel) {
  SpirvInstruction header = spirv_definition(&r->module, kernel.function), at = header;
  Indices parameters = {0};
  if (header.op != SpvOpFunction)
    return kernel.function;
  while (at = next_with_meaning(r, at), at.op == SpvOpFunctionParameter)
    vec_push(&r->unit->scratch, &parameters, at.result);
  SpirvInstruction call = at.op == SpvOpLabel ? next_with_meaning(r, at) : at;
  if (call.op != SpvOpFunctionCall || call.count != parameters.count + 1 ||
      (parameters.count &&
       memcmp(call.operands + 1, parameters.items, parameters.count * sizeof(uint32_t)) != 0) ||
      next_with_meaning(r, call).op != SpvOpReturn)
    return kernel.function;
  const char *name = linkage_name(r, call.operands[0]);
  return name && strcmp(name, kernel.name) == 0 ? call.operands[0] : kernel.function;
}

void declare_kernels(Importer *r) {
  vec_each(kernel, &r->kernels) {
    uint32_t inner = unwrapped(r, *kernel);
    if (inner != kernel->function)
      map_entry(&r->unit->arena, &r->merged_wrappers, kernel->function)->number = inner;
    kernel->function = inner;
    LLVMValueRef function = function_named(r, inner);
    if (LLVMIsDeclaration(function) ||
        !is_void(LLVMGetReturnType(LLVMGlobalGetValueType(function))))
      reject(r, "the kernel '%.80s' must have a body and no result", kernel->name);
    if (r->entries[inner].is_kernel) // under another name; see describe_kernels
      continue;
    r->entries[inner].is_kernel = true;
    LLVMSetLinkage(function, LLVMExternalLinkage);
    claim_name(r, function, kernel->name);
  }
}

static bool has_attribute(Importer *r, uint32_t id, SpvFunctionParameterAttribute attribute) {
  for (const Decoration *each = entry_of(r, id)->decorations; each; each = each->next) {
    charge(r, 1);
    if (each->kind == SpvDecorationFuncParamAttr && each->operands[0] == attribute)
      return true;
  }
  return false;
}

// SPIR-V's integers have no sign, so they are called signed unless they are extended with zeros.
static const char *name_of_type(Importer *r, const Type *type, bool is_unsigned) {
  static const char *const handles[] = {
      [SpvOpTypeSampler] = "sampler_t",       [SpvOpTypeEvent] = "event_t",
      [SpvOpTypeDeviceEvent] = "clk_event_t", [SpvOpTypeReserveId] = "reserve_id_t",
      [SpvOpTypeQueue] = "queue_t",           [SpvOpTypePipe] = "int"};
  SpvOp op = type->definition.op;
  if (op == SpvOpTypeImage)
    return text(r, "%s_t", image_name(r, handle_of(r, type)));
  if (op < COUNT_OF(handles) && handles[op])
    return handles[op];
  const char *name = opencl_type_name(r->unit, type->llvm, is_unsigned);
  if (name || !is_struct(type->llvm))
    return name ? name : is_pointer(type->llvm) ? "void*" : "void";
  char *spelled = text(r, "%.256s", LLVMGetStructName(type->llvm));
  if (starts_with(spelled, "struct.") || starts_with(spelled, "union."))
    *strchr(spelled, '.') = ' ';
  return spelled;
}

enum { SPACES, ACCESSES, TYPES, BASE_TYPES, QUALIFIERS, NAMES, LIST_COUNT };
static const char *const list_kinds[LIST_COUNT] = {
    "kernel_arg_addr_space", "kernel_arg_access_qual", "kernel_arg_type",
    "kernel_arg_base_type",  "kernel_arg_type_qual",   "kernel_arg_name"};

static const char *qualifiers_of(Importer *r, uint32_t id, const Type *type) {
  if (type->definition.op == SpvOpTypePipe)
    return "pipe";
  const char *words = text(
      r, "%s%s%s", has_attribute(r, id, SpvFunctionParameterAttributeNoAlias) ? " restrict" : "",
      has_attribute(r, id, SpvFunctionParameterAttributeNoWrite) ? " const" : "",
      decoration_of(r, id, SpvDecorationVolatile) ? " volatile" : "");
  return words + (*words == ' ');
}

static void describe_parameter(Importer *r, Nodes *lists) {
  static const char *const accesses[] = {"read_only", "write_only", "read_write"};
  uint32_t id = r->at.result;
  const Type *type = type_named(r, r->at.type), *pointee = pointee_type(r, type);
  SpvOp op = type->definition.op;
  bool is_memory = op == SpvOpTypeImage || op == SpvOpTypePipe;
  bool is_address = is_pointer(type->llvm) && !handle_of(r, type) &&
                    !has_attribute(r, id, SpvFunctionParameterAttributeByVal);
  LLVMTypeRef handle = is_memory ? handle_of(r, type) : NULL;
  unsigned access = handle
                        ? LLVMGetTargetExtTypeIntParam(handle, is_image(handle) ? IMAGE_ACCESS : 0)
                        : COUNT_OF(accesses);
  const char *name = name_of_type(r, pointee ? pointee : type,
                                  has_attribute(r, id, SpvFunctionParameterAttributeZext));
  LLVMMetadataRef spelled = text_node(r, is_address && pointee ? text(r, "%s*", name) : name);
  LLVMMetadataRef nodes[LIST_COUNT] = {
      [SPACES] = number_node(r, is_address ? LLVMGetPointerAddressSpace(type->llvm) : is_memory),
      [ACCESSES] = text_node(r, access < COUNT_OF(accesses) ? accesses[access] : "none"),
      [TYPES] = spelled,
      [BASE_TYPES] = spelled,
      [QUALIFIERS] = text_node(r, is_address || is_memory ? qualifiers_of(r, id, type) : ""),
      [NAMES] = text_node(r, r->entries[id].name ? r->entries[id].name : ""),
  };
  for (unsigned i = 0; i < LIST_COUNT; i++)
    vec_push(&r->unit->scratch, &lists[i], nodes[i]);
}

static void describe_parameters(Importer *r, uint32_t id, LLVMValueRef kernel) {
  Nodes lists[LIST_COUNT] = {0};
  bool has_names = false;
  r->at = spirv_definition(&r->module, id);
  while (r->at = next_with_meaning(r, r->at), r->at.op == SpvOpFunctionParameter) {
    describe_parameter(r, lists);
    has_names |= r->entries[r->at.result].name != NULL;
  }
  for (unsigned i = 0; i < LIST_COUNT; i++)
    if (i != NAMES || has_names)
      attach(r, kernel, list_kinds[i], tuple_of(r, lists[i]));
}

// A writer may keep the source's words in a string, as "kernel_arg_type.K.t0,t1,". A comma between
// angle brackets is part of a type.
static void take_argument_string(Importer *r, const char *string) {
  char *rest = text(r, "%s", string);
  const char *kind = strsep(&rest, "."), *name = strsep(&rest, ".");
  LLVMValueRef kernel = rest ? LLVMGetNamedFunction(r->unit->module, name) : NULL;
  if (!kernel || !is_kernel(kernel))
    return;
  Nodes nodes = {0};
  int depth = 0;
  for (char *end = rest; *end; end++) {
    depth += (*end == '<') - (*end == '>');
    if (*end == ',' && !depth) {
      *end = '\0';
      vec_push(&r->unit->scratch, &nodes, text_node(r, rest));
      rest = end + 1;
    }
  }
  if (nodes.count == LLVMCountParams(kernel))
    attach(r, kernel, kind, tuple_of(r, nodes));
}

// The high half is the number of lanes, and the low half the type (SPIR-V, "Execution Mode").
static void take_vector_hint(Importer *r, LLVMValueRef kernel, uint32_t hint) {
  LLVMContextRef llvm = r->unit->llvm;
  LLVMTypeRef scalars[] = {r->unit->i8,
                           LLVMInt16TypeInContext(llvm),
                           r->unit->i32,
                           r->unit->i64,
                           LLVMHalfTypeInContext(llvm),
                           LLVMFloatTypeInContext(llvm),
                           LLVMDoubleTypeInContext(llvm)};
  uint32_t lanes = hint >> 16, code = hint & UINT16_MAX;
  if (code >= COUNT_OF(scalars))
    return;
  LLVMTypeRef type = lanes > 1 ? LLVMVectorType(scalars[code], lanes) : scalars[code];
  LLVMMetadataRef parts[] = {LLVMValueAsMetadata(LLVMGetPoison(type)),
                             number_node(r, is_integer(scalars[code]))};
  attach(r, kernel, "vec_type_hint", LLVMMDNodeInContext2(llvm, parts, COUNT_OF(parts)));
}

// The same mode with literals for operands.
static SpvExecutionMode without_ids(SpvExecutionMode mode) {
  return mode == SpvExecutionModeLocalSizeId               ? SpvExecutionModeLocalSize
         : mode == SpvExecutionModeLocalSizeHintId         ? SpvExecutionModeLocalSizeHint
         : mode == SpvExecutionModeSubgroupsPerWorkgroupId ? SpvExecutionModeSubgroupsPerWorkgroup
                                                           : mode;
}

static void take_mode(Importer *r, LLVMValueRef kernel) {
  enum { FP_FAST_MATH_DEFAULT = 6028 }; // it only permits
  SpvExecutionMode mode = without_ids(word_at(r, 1));
  if ((unsigned)mode == FP_FAST_MATH_DEFAULT)
    return;
  Indices numbers = {0};
  for (unsigned i = 2; i < r->at.count; i++)
    vec_push(&r->unit->scratch, &numbers,
             r->at.op == SpvOpExecutionModeId ? (uint32_t)number_of(r, word_at(r, i))
                                              : word_at(r, i));
  SizeKind kind = mode == SpvExecutionModeLocalSize       ? GROUP_SIZE
                  : mode == SpvExecutionModeLocalSizeHint ? GROUP_SIZE_HINT
                  : mode == SpvExecutionModeSubgroupSize  ? SUB_GROUP_SIZE
                                                          : SIZE_KIND_COUNT;
  if (kind != SIZE_KIND_COUNT) {
    if (!state_size(r->unit, kernel, kind, numbers.items))
      reject(r, "it contradicts an earlier mode");
  } else if (mode == SpvExecutionModeVecTypeHint) {
    take_vector_hint(r, kernel, word_at(r, 2));
  } else {
    Nodes nodes = {0};
    vec_push(&r->unit->scratch, &nodes, LLVMValueAsMetadata(kernel));
    vec_push(&r->unit->scratch, &nodes, number_node(r, mode));
    vec_each(number, &numbers)
      vec_push(&r->unit->scratch, &nodes, number_node(r, *number));
    add_to_list(r, "spirv.ExecutionMode", tuple_of(r, nodes));
  }
}

static LLVMValueRef copy_of(Importer *r, LLVMValueRef function) {
  each_block(block, function)
    each_instruction(instruction, block)
      charge(r, 4);
  return llvm_clone_function(function);
}

// To LLVM, calling a kernel is undefined, so the callers get a copy.
static void redirect_calls(Importer *r, LLVMValueRef kernel) {
  Values calls = {0};
  each_use(use, kernel) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsACallInst(user) && LLVMGetCalledValue(user) == kernel)
      vec_push(&r->unit->scratch, &calls, user);
  }
  if (!calls.count)
    return;
  LLVMValueRef copy = copy_of(r, kernel);
  LLVMSetLinkage(copy, LLVMInternalLinkage);
  vec_each(call, &calls)
    LLVMSetOperand(*call, LLVMGetNumArgOperands(*call), copy);
}

// A function may be several entry points, which then share its modes.
static void add_other_names(Importer *r) {
  vec_each(kernel, &r->kernels) {
    LLVMValueRef function = r->entries[kernel->function].value;
    LLVMValueRef holder = LLVMGetNamedFunction(r->unit->module, kernel->name);
    if (holder != function && holder && is_kernel(holder))
      reject(r, "two kernels are called '%.80s'", kernel->name);
    if (holder != function)
      claim_name(r, copy_of(r, function), kernel->name);
  }
}

void describe_kernels(Importer *r) {
  vec_each(kernel, &r->kernels) {
    LLVMValueRef function = r->entries[kernel->function].value;
    if (is_kernel(function))
      continue;
    redirect_calls(r, function);
    LLVMSetFunctionCallConv(function, LLVMSPIRKERNELCallConv);
    describe_parameters(r, kernel->function, function);
    arena_reset(&r->unit->scratch);
  }
  vec_each(mode, &r->modes) {
    r->at = *mode;
    uint64_t inner = map_find(&r->merged_wrappers, word_at(r, 0)).number;
    const Entry *entry = entry_of(r, inner ? (uint32_t)inner : word_at(r, 0));
    if (!entry->is_kernel)
      reject(r, "%%%u is not an entry point", word_at(r, 0));
    take_mode(r, entry->value);
  }
  r->at = (SpirvInstruction){0};
  add_other_names(r);
  vec_each(string, &r->argument_strings)
    take_argument_string(r, *string);
}

// The host finds a variable, and says when it is initialised, by these decorations of Intel's. Each
// has an older number too.
static bool speaks_to_host(unsigned decoration) {
  enum { OLD_HOST_ACCESS = 6147, OLD_INIT_MODE, HOST_ACCESS = 6188, INIT_MODE = 6190 };
  return decoration == OLD_HOST_ACCESS || decoration == OLD_INIT_MODE ||
         decoration == HOST_ACCESS || decoration == INIT_MODE;
}

void describe_variable(Importer *r, uint32_t id, LLVMValueRef variable) {
  Nodes list = {0};
  for (const Decoration *each = entry_of(r, id)->decorations; each; each = each->next) {
    if (!speaks_to_host(each->kind) || !each->count)
      continue;
    const char *name = (const char *)(each->operands + 1); // of a host access
    size_t length = strnlen(name, (each->count - 1) * sizeof(uint32_t));
    charge(r, each->count);
    LLVMMetadataRef parts[] = {number_node(r, each->kind), number_node(r, each->operands[0]),
                               LLVMMDStringInContext2(r->unit->llvm, name, length)};
    vec_push(&r->unit->scratch, &list,
             LLVMMDNodeInContext2(r->unit->llvm, parts, each->count > 1 ? 3 : 2));
  }
  if (list.count)
    attach(r, variable, "spirv.Decorations", tuple_of(r, list));
}

// OpenCL C 1.2 is 102000.
void describe_module(Importer *r, SpirvInstruction source, SpirvInstruction memory_model) {
  bool is_opencl_c = source.start && source.operands[0] == SpvSourceLanguageOpenCL_C;
  uint32_t version = is_opencl_c && source.operands[1] ? source.operands[1] : 200000;
  LLVMMetadataRef numbers =
      numbers_node(r, (uint32_t[]){version / 100000, version / 1000 % 100}, 2);
  add_to_list(r, "spirv.MemoryModel", numbers_node(r, memory_model.operands, 2));
  if (source.start)
    add_to_list(r, "spirv.Source", numbers_node(r, source.operands, 2));
  add_to_list(r, "opencl.ocl.version", numbers);
  add_to_list(r, "opencl.spir.version", numbers);
}
