// Puts trees of any shape under each kind of metadata that Sprig reads and the verifier does not.
#include "support.h"

enum { DEEPEST = 3, WIDEST = 5 };

static const char module_text[] =
    "target triple = \"spirv64\"\n"
    "@g = addrspace(1) global i32 0\n"
    "declare i64 @_Z14get_local_sizej(i32)\n"
    "define spir_kernel void @k(ptr addrspace(1) %out, float %x,\n"
    "                           target(\"spirv.Image\", void, 1, 0, 0, 0, 0, 0, 0) %image) {\n"
    "  br label %loop\n"
    "loop:\n"
    "  %sum = fadd float %x, %x\n"
    "  store float %sum, ptr addrspace(1) %out\n"
    "  %size = call i64 @_Z14get_local_sizej(i32 0)\n"
    "  %seen = load i32, ptr addrspace(1) @g\n"
    "  %wide = zext i32 %seen to i64\n"
    "  %again = icmp eq i64 %wide, %size\n"
    "  br i1 %again, label %loop, label %end\n"
    "end:\n"
    "  ret void\n"
    "}\n";

typedef enum Owner { MODULE, KERNEL, VARIABLE, SUM, STORE, LATCH } Owner;

static const struct {
  Owner owner;
  const char *kind;
} places[] = {
    {MODULE, "opencl.ocl.version"},
    {MODULE, "spirv.Source"},
    {MODULE, "spirv.SourceExtension"},
    {MODULE, "spirv.Extension"},
    {MODULE, "spirv.Capability"},
    {MODULE, "spirv.ExecutionMode"},
    {KERNEL, "reqd_work_group_size"},
    {KERNEL, "work_group_size_hint"},
    {KERNEL, "intel_reqd_sub_group_size"},
    {KERNEL, "vec_type_hint"},
    {KERNEL, "kernel_arg_name"},
    {KERNEL, "kernel_arg_type"},
    {KERNEL, "kernel_arg_base_type"},
    {KERNEL, "kernel_arg_type_qual"},
    {KERNEL, "kernel_arg_access_qual"},
    {KERNEL, "kernel_arg_addr_space"},
    {KERNEL, "spirv.ParameterDecorations"},
    {VARIABLE, "spirv.Decorations"},
    {SUM, "spirv.Decorations"},
    {STORE, "nontemporal"},
    {LATCH, "llvm.loop"},
};

static LLVMMetadataRef choose_text(Choices *choices, LLVMContextRef context) {
  static const char *const words[] = {"float4*",
                                      "uchar*",
                                      "image2d_t",
                                      "sampler_t",
                                      "volatile restrict const",
                                      "read_only",
                                      "struct s*",
                                      "",
                                      "llvm.loop.unroll.count",
                                      "llvm.loop.unroll.disable"};
  if (choose(choices, 2)) {
    const char *word = choose_from(choices, words);
    return LLVMMDStringInContext2(context, word, strlen(word));
  }
  size_t length = choose(choices, (unsigned)(choices->end - choices->next) | 1);
  length = length < (size_t)(choices->end - choices->next) ? length : 0;
  choices->next += length;
  return LLVMMDStringInContext2(context, (const char *)choices->next - length, length);
}

static LLVMValueRef choose_value(Choices *choices, LLVMModuleRef module) {
  static const unsigned widths[] = {32, 1, 64, 128, 5};
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMTypeRef integer = LLVMIntTypeInContext(context, choose_from(choices, widths));
  LLVMTypeRef real = LLVMFloatTypeInContext(context);
  const LLVMValueRef values[] = {
      LLVMConstTrunc(LLVMConstInt(LLVMIntTypeInContext(context, 129), choose(choices, 256), false),
                     integer),
      LLVMConstAllOnes(integer),
      LLVMGetLastFunction(module),
      LLVMGetFirstGlobal(module),
      LLVMGetUndef(integer),
      LLVMGetUndef(LLVMVectorType(choose(choices, 2) ? real : integer, 1 + choose(choices, 17))),
      LLVMConstReal(real, 1),
      LLVMConstNull(LLVMArrayType2(real, 2))};
  return choose_from(choices, values);
}

static LLVMMetadataRef choose_node(Choices *choices, LLVMModuleRef module, unsigned depth) {
  LLVMMetadataRef operands[WIDEST] = {0};
  unsigned count = choose(choices, WIDEST + 1);
  for (unsigned i = 0; i < count; i++) {
    unsigned kind = choose(choices, 4);
    if (kind == 0)
      operands[i] = LLVMValueAsMetadata(choose_value(choices, module));
    else if (kind == 1)
      operands[i] = choose_text(choices, LLVMGetModuleContext(module));
    else if (kind == 2 && depth < DEEPEST)
      operands[i] = choose_node(choices, module, depth + 1);
  }
  return LLVMMDNodeInContext2(LLVMGetModuleContext(module), operands, count);
}

static void attach(LLVMModuleRef module, Owner owner, const char *kind, LLVMMetadataRef node) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  unsigned id = LLVMGetMDKindIDInContext(context, kind, (unsigned)strlen(kind));
  LLVMValueRef kernel = LLVMGetLastFunction(module);
  LLVMBasicBlockRef loop = LLVMGetNextBasicBlock(LLVMGetEntryBasicBlock(kernel));
  const LLVMValueRef owners[] = {[KERNEL] = kernel,
                                 [VARIABLE] = LLVMGetFirstGlobal(module),
                                 [SUM] = LLVMGetFirstInstruction(loop),
                                 [STORE] = LLVMGetNextInstruction(LLVMGetFirstInstruction(loop)),
                                 [LATCH] = LLVMGetLastInstruction(loop)};
  if (owner == MODULE)
    LLVMAddNamedMetadataOperand(module, kind, LLVMMetadataAsValue(context, node));
  else if (owner <= VARIABLE)
    LLVMGlobalSetMetadata(owners[owner], id, node);
  else
    LLVMSetMetadata(owners[owner], id, LLVMMetadataAsValue(context, node));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Choices choices = {data, data + size};
  SprigOptions *options = choose_options(&choices);
  LLVMModuleRef module = parse(module_text);
  bool spells_out = false; // spirv.* metadata is emitted as given, and may be invalid
  while (choices.next < choices.end) {
    unsigned place = choose(&choices, COUNT_OF(places));
    attach(module, places[place].owner, places[place].kind, choose_node(&choices, module, 0));
    spells_out |= starts_with(places[place].kind, "spirv.");
  }
  translate_and_check(module, options, !spells_out);
  return 0;
}
