#include "lowering/libc/reports.h"

#include "analysis/call_tree.h"
#include "analysis/mangling.h"
#include "lowering/build/calls.h"
#include "lowering/build/strings.h"
#include "lowering/build/values.h"
#include "lowering/libc/library.h"
#include "unit/kernel_body.h"

static LLVMValueRef text_number(Unit *unit, const char *text) {
  if (!text || !*text)
    return LLVMConstNull(unit->i32);
  // LLVM interns the text, so equal ones have one key.
  LLVMMetadataRef key = LLVMMDStringInContext2(unit->llvm, text, strlen(text));
  MapValue *number = map_entry(&unit->arena, &unit->records.trap_text_numbers, (uintptr_t)key);
  if (!number->number) {
    enum { LONGEST = 4096 }; // an OpString has a limit
    number->number = unit->records.trap_texts.count + 1;
    vec_push(&unit->arena, &unit->records.trap_texts,
             arena_printf(&unit->arena, TRAP_TEXT_PREFIX "%u:%.*s", (unsigned)number->number,
                          LONGEST, text));
  }
  return const_integer(unit->i32, (int64_t)number->number);
}

static const char *source_name(Unit *unit, LLVMValueRef function) {
  return without_body_prefix(demangle(unit, &unit->scratch, name_of(function)).name);
}

// LLVM drops the line of a load that it moves out of a loop. The earliest line that uses the value
// then stands in for it.
static SourcePosition position_of(Unit *unit, LLVMValueRef instruction) {
  SourcePosition best = source_position(&unit->scratch, instruction);
  if (best.line)
    return best;
  each_use(use, instruction) {
    SourcePosition user = source_position(&unit->scratch, LLVMGetUser(use));
    if (user.line && (!best.line || user.line < best.line))
      best = user;
  }
  return best;
}

Report report_at(Unit *unit, LLVMValueRef instruction, TrapKind kind, const char *message) {
  SourcePosition position = position_of(unit, instruction);
  Report report = {const_integer(unit->i32, kind), text_number(unit, message),
                   .line = const_integer(unit->i32, position.line)};
  report.file = text_number(unit, position.file);
  report.function = text_number(unit, source_name(unit, function_of(instruction)));
  return report;
}

LLVMValueRef build_text_number(Unit *unit, LLVMValueRef pointer, LLVMValueRef otherwise) {
  Literals literals = strings_behind(unit, pointer);
  return literals.count ? build_for_literal(unit, pointer, &literals, text_number) : otherwise;
}

#define FIELDS_OF(report)                                                                          \
  (report).kind, (report).message, (report).file, (report).function, (report).line

void build_report(Unit *unit, Report report) {
  build_libc_call(unit, "report", unit->i32, ARGUMENTS(FIELDS_OF(report)));
}

static void call_bad_access(Unit *unit, LLVMValueRef *fields, unsigned count) {
  build_libc_call(unit, "bad_access", LLVMVoidTypeInContext(unit->llvm), fields, count);
}

void build_bad_access(Unit *unit, BadAccess access, LLVMBasicBlockRef *shared) {
  LLVMValueRef fields[] = {FIELDS_OF(access.report), access.offset, access.size, access.bytes};
  LLVMBasicBlockRef from = LLVMGetInsertBlock(unit->builder);
  if (!*shared) {
    *shared =
        LLVMAppendBasicBlockInContext(unit->llvm, LLVMGetBasicBlockParent(from), "bad_access");
    LLVMPositionBuilderAtEnd(unit->builder, *shared);
    LLVMValueRef phis[COUNT_OF(fields)];
    for (size_t i = 0; i < COUNT_OF(fields); i++)
      phis[i] = LLVMBuildPhi(unit->builder, LLVMTypeOf(fields[i]), "");
    call_bad_access(unit, phis, COUNT_OF(phis));
    LLVMBuildUnreachable(unit->builder);
    LLVMPositionBuilderAtEnd(unit->builder, from);
  }
  LLVMValueRef phi = LLVMGetFirstInstruction(*shared);
  for (size_t i = 0; i < COUNT_OF(fields); i++, phi = LLVMGetNextInstruction(phi))
    LLVMAddIncoming(phi, &fields[i], &from, 1);
  LLVMBuildBr(unit->builder, *shared);
}

LLVMValueRef build_allocation_of(Unit *unit, LLVMValueRef address) {
  return build_libc_call(unit, "find_allocation", LLVMVectorType(unit->i64, 2), ARGUMENTS(address));
}

// The checks are added once pointers are offsets. Until then calls that do nothing keep their
// functions in the module, and tell earlier passes that the kernel may trap.
static void anticipate_checks(Unit *unit, LLVMValueRef kernel) {
  LLVMValueRef none = LLVMConstNull(unit->i32), zero = LLVMConstNull(unit->i64);
  build_after_allocas(unit, kernel);
  call_bad_access(unit, ARGUMENTS(none, none, none, none, none, zero, zero, none));
  if (unit->options->physical_storage_buffers)
    build_allocation_of(unit, zero);
}

// OpenCL gives a host no way to read a program's variable, so a kernel copies the record out.
static void add_reading_kernel(Unit *unit) {
  LLVMTypeRef nothing = LLVMVoidTypeInContext(unit->llvm);
  LLVMTypeRef buffer = LLVMPointerTypeInContext(unit->llvm, SPACE_GLOBAL);
  if (LLVMGetNamedFunction(unit->module, TAKE_TRAP_KERNEL))
    unit_error(unit, NULL, "with --report-traps a kernel cannot be called " TAKE_TRAP_KERNEL);
  LLVMValueRef kernel =
      LLVMAddFunction(unit->module, TAKE_TRAP_KERNEL, LLVMFunctionType(nothing, &buffer, 1, false));
  LLVMSetFunctionCallConv(kernel, LLVMSPIRKERNELCallConv);
  open_body(unit, kernel);
  build_libc_call(unit, "take_trap", nothing, ARGUMENTS(LLVMGetParam(kernel, 0)));
  LLVMBuildRetVoid(unit->builder);
}

void prepare_reports(Unit *unit) {
  if (unit->options->checks && !target_has(&unit->target, FEATURE_INT64))
    unit_error(unit, NULL, "--check=bounds needs shaderInt64, which --lacks rules out");
  if (unit->target.physical && LLVMGetNamedFunction(unit->module, LIBRARY_PREFIX "report"))
    add_reading_kernel(unit);
  if (!unit->target.physical && unit->options->checks) {
    Values kernels = kernels_of(&unit->scratch, unit->module);
    vec_each(kernel, &kernels)
      anticipate_checks(unit, *kernel);
  }
}
