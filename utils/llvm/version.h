// Everything that differs between the releases of LLVM that Sprig builds with. No other file asks
// which release it has: the rest is written for the newest, and this one supplies what an older one
// lacks, under the same name where it can. So it adds nothing to a build with the newest.
#pragma once

#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>
#include <stdbool.h>

#define OUR_LLVM_MAJOR LLVM_VERSION_MAJOR
#define OUR_LLVM_RELEASE LLVM_VERSION_STRING

// LLVM reads the bitcode of earlier releases only (LLVM Developer Policy, "IR Backwards
// Compatibility").
static inline bool llvm_reads_bitcode_of(unsigned major) { return major <= LLVM_VERSION_MAJOR; }

// ---- Intrinsics, opcodes and attributes ----

// These continue LLVM's enumeration of intrinsics. One that had another name gets its old id, and
// one that did not exist gets an id that no function has.
// clang-format off
#if LLVM_VERSION_MAJOR < 20
#define INTRINSICS_NEW_IN_20 , \
  atan2, experimental_memset_pattern, experimental_vector_extract_last_active, \
  experimental_vector_match, fake_use, maximumnum, minimumnum, sincos
#define INTRINSICS_RENAMED_IN_20 , stepvector = experimental_stepvector
#else
#define INTRINSICS_NEW_IN_20
#define INTRINSICS_RENAMED_IN_20
#endif

#if LLVM_VERSION_MAJOR < 21
#define INTRINSICS_NEW_IN_21 , \
  experimental_vector_histogram_uadd_sat, experimental_vector_histogram_umax, \
  experimental_vector_histogram_umin, modf, sincospi, vector_deinterleave3, vector_deinterleave4, \
  vector_deinterleave5, vector_deinterleave6, vector_deinterleave7, vector_deinterleave8, \
  vector_interleave3, vector_interleave4, vector_interleave5, vector_interleave6, \
  vector_interleave7, vector_interleave8
#else
#define INTRINSICS_NEW_IN_21
#endif

#if LLVM_VERSION_MAJOR < 22
#define INTRINSICS_NEW_IN_22 , \
  allow_sanitize_address, allow_sanitize_hwaddress, allow_sanitize_memory, allow_sanitize_thread, \
  clmul, loop_dependence_raw_mask, loop_dependence_war_mask, vector_partial_reduce_fadd, \
  vector_splice_right
#define INTRINSICS_RENAMED_IN_22 , \
  vector_partial_reduce_add = experimental_vector_partial_reduce_add, \
  vector_splice_left = vector_splice
#else
#define INTRINSICS_NEW_IN_22
#define INTRINSICS_RENAMED_IN_22
#endif

#define INTRINSICS_OF_LATER_RELEASES \
  INTRINSICS_NEW_IN_20 INTRINSICS_NEW_IN_21 INTRINSICS_NEW_IN_22 \
  INTRINSICS_RENAMED_IN_20 INTRINSICS_RENAMED_IN_22
// clang-format on

// A missing operation stands for a value that no instruction has.
// NOLINTBEGIN(readability-identifier-naming): these are LLVM's names
#if LLVM_VERSION_MAJOR < 20
#define LLVMAtomicRMWBinOpUSubCond (LLVMAtomicRMWBinOpUDecWrap + 1)
#define LLVMAtomicRMWBinOpUSubSat (LLVMAtomicRMWBinOpUDecWrap + 2)
#endif
#if LLVM_VERSION_MAJOR < 21
#define LLVMAtomicRMWBinOpFMaximum (LLVMAtomicRMWBinOpUDecWrap + 3)
#define LLVMAtomicRMWBinOpFMinimum (LLVMAtomicRMWBinOpUDecWrap + 4)
#endif
#if LLVM_VERSION_MAJOR < 22
#define LLVMPtrToAddr LLVMUserOp2
#endif

// The attribute whose value is 0 on a pointer that is not captured.
#define CAPTURES_ATTRIBUTE (LLVM_VERSION_MAJOR < 21 ? "nocapture" : "captures")

// How many arguments after its pointer a masked load, store, gather or scatter has its mask. The
// alignment used to come between them.
enum { POINTER_TO_MASK = LLVM_VERSION_MAJOR < 22 ? 2 : 1 };

// ---- LLVM-C ----

#if LLVM_VERSION_MAJOR < 22
// A switch's operands were its condition, its default, and then each case's value and block.
static inline LLVMValueRef LLVMGetSwitchCaseValue(LLVMValueRef choice, unsigned successor) {
  return LLVMGetOperand(choice, 2 * successor);
}

static inline void LLVMSetSwitchCaseValue(LLVMValueRef choice, unsigned successor,
                                          LLVMValueRef value) {
  LLVMSetOperand(choice, 2 * successor, value);
}
#endif

// The others need C++. C sees a declaration, and the C++ files that include this one emit the body,
// of which the linker keeps one copy.
#ifdef __cplusplus
#include <llvm/ADT/TypeSwitch.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/TargetParser/Triple.h>
#define BACKPORT(signature, ...) extern "C" [[gnu::used]] inline signature __VA_ARGS__
#else
#define BACKPORT(signature, ...) signature;
#endif

// clang-format off
#if LLVM_VERSION_MAJOR < 20
BACKPORT(LLVMValueRef LLVMGetNamedFunctionWithLength(LLVMModuleRef module, const char *name,
                                                     size_t length), {
  return llvm::wrap(llvm::unwrap(module)->getFunction({name, length}));
})

BACKPORT(unsigned LLVMGetSyncScopeID(LLVMContextRef context, const char *name, size_t length), {
  return llvm::unwrap(context)->getOrInsertSyncScopeID({name, length});
})

BACKPORT(LLVMBool LLVMIsAtomic(LLVMValueRef instruction), {
  return llvm::unwrap<llvm::Instruction>(instruction)->isAtomic();
})

BACKPORT(unsigned LLVMGetAtomicSyncScopeID(LLVMValueRef atomic), {
  return *llvm::getAtomicSyncScopeID(llvm::unwrap<llvm::Instruction>(atomic));
})

BACKPORT(void LLVMSetAtomicSyncScopeID(LLVMValueRef atomic, unsigned scope), {
  using namespace llvm;
  TypeSwitch<Value *>(unwrap(atomic))
      .Case<LoadInst, StoreInst, FenceInst, AtomicRMWInst, AtomicCmpXchgInst>(
          [&](auto *instruction) { instruction->setSyncScopeID(scope); });
})

static inline LLVMValueRef with_sync_scope(LLVMValueRef atomic, unsigned scope) {
  LLVMSetAtomicSyncScopeID(atomic, scope);
  return atomic;
}

#define LLVMBuildFenceSyncScope(builder, order, scope, name) \
  with_sync_scope(LLVMBuildFence(builder, order, false, name), scope)
#define LLVMBuildAtomicRMWSyncScope(builder, op, pointer, value, order, scope) \
  with_sync_scope(LLVMBuildAtomicRMW(builder, op, pointer, value, order, false), scope)
#define LLVMBuildAtomicCmpXchgSyncScope(builder, pointer, expected, value, success, failure, scope) \
  with_sync_scope(LLVMBuildAtomicCmpXchg(builder, pointer, expected, value, success, failure, false), \
                  scope)
#endif

#if LLVM_VERSION_MAJOR < 21
BACKPORT(const char *LLVMGetRawDataValues(LLVMValueRef constant, size_t *size), {
  llvm::StringRef bytes = llvm::unwrap<llvm::ConstantDataSequential>(constant)->getRawDataValues();
  *size = bytes.size();
  return bytes.data();
})

BACKPORT(LLVMValueRef LLVMConstDataArray(LLVMTypeRef element, const char *bytes, size_t size), {
  llvm::Type *type = llvm::unwrap(element);
  size_t count = size / (type->getScalarSizeInBits() / 8);
  return llvm::wrap(llvm::ConstantDataArray::getRaw({bytes, size}, count, type));
})
#endif
// clang-format on
// NOLINTEND(readability-identifier-naming)

// ---- LLVM's C++ API, for the wrappers in this folder and for the plugin ----

#ifdef __cplusplus
namespace portable {

#if LLVM_VERSION_MAJOR < 20
using Diagnostic = llvm::DiagnosticInfoInlineAsm; // as in that release's own emitError

inline bool isTargetIntrinsic(unsigned id) { return llvm::Function::isTargetIntrinsic(id); }

inline void replaceInitializer(llvm::GlobalVariable &variable, llvm::Constant *initializer) {
  struct Retyped : llvm::GlobalValue {
    using GlobalValue::ValueType; // which is protected, and has no setter
  };
  variable.*&Retyped::ValueType = initializer->getType();
  variable.setInitializer(initializer);
}
#else
using Diagnostic = llvm::DiagnosticInfoGeneric;
using llvm::Intrinsic::isTargetIntrinsic;

inline void replaceInitializer(llvm::GlobalVariable &variable, llvm::Constant *initializer) {
  variable.replaceInitializer(initializer);
}
#endif

inline llvm::Function *declareIntrinsic(llvm::Module *module, unsigned id, llvm::Type *result,
                                        llvm::ArrayRef<llvm::Type *> parameters) {
#if LLVM_VERSION_MAJOR < 22
  llvm::SmallVector<llvm::Type *> overloads;
  llvm::Intrinsic::getIntrinsicSignature(id, llvm::FunctionType::get(result, parameters, false),
                                         overloads);
  return llvm::unwrap<llvm::Function>(LLVMGetIntrinsicDeclaration(
      llvm::wrap(module), id, reinterpret_cast<LLVMTypeRef *>(overloads.data()), overloads.size()));
#else
  return llvm::Intrinsic::getOrInsertDeclaration(module, id, result, parameters);
#endif
}

// What clang gives the triple spirv32 or spirv64.
inline std::string spirvDataLayout(bool is_32_bit) {
#if LLVM_VERSION_MAJOR < 22
  return std::string(is_32_bit ? "e-p:32:32" : "e") +
         "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024" +
         (LLVM_VERSION_MAJOR < 20 ? "-G1" : "-n8:16:32:64-G1");
#else
  return llvm::Triple(is_32_bit ? "spirv32" : "spirv64").computeDataLayout();
#endif
}

// A DW_LANG_ constant, or 0 for a language that is named in DWARF 6's way.
inline unsigned sourceLanguage(const llvm::DICompileUnit &unit) {
#if LLVM_VERSION_MAJOR < 22
  return unit.getSourceLanguage();
#else
  return unit.getSourceLanguage().hasVersionedName() ? 0 : unit.getSourceLanguage().getName();
#endif
}

// A plugin's description ends in a hook that replaces the back end, where LLVM has one.
#if LLVM_VERSION_MAJOR < 22
#define PASS_PLUGIN_HEADER <llvm/Passes/PassPlugin.h>
#define BACK_END_HOOK(function)
#else
#define PASS_PLUGIN_HEADER <llvm/Plugins/PassPlugin.h>
#define BACK_END_HOOK(function) function
#endif
constexpr bool can_replace_back_end = LLVM_VERSION_MAJOR >= 22;

} // namespace portable
#endif
