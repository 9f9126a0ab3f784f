// --check=bounds. Before each access comes a test of its offset against the size of its root, and
// one that fails reports and traps.
#include "lowering/build/flow.h"
#include "lowering/build/values.h"
#include "lowering/build/variables.h"
#include "lowering/libc/reports.h"
#include "lowering/vulkan/pointers/address.h"

enum { WORD = 4 };

static uint32_t bytes_of(const Unit *unit, LLVMValueRef access) {
  return (uint32_t)LLVMStoreSizeOfType(unit->layout, value_type(access));
}

static BadAccess describe(Unit *unit, const Instance *instance, LLVMValueRef access,
                          const char *name, LLVMValueRef offset, LLVMValueRef size) {
  Report report =
      report_at(unit, access, LLVMIsALoadInst(access) ? TRAP_BAD_READ : TRAP_BAD_WRITE, name);
  if (instance->is_dispatcher) {
    report.line = LLVMGetLastParam(instance->function);
    report.function = LLVMGetPreviousParam(report.line);
    report.file = LLVMGetPreviousParam(report.function);
  }
  return (BadAccess){report, offset, size, const_integer(unit->i32, bytes_of(unit, access))};
}

void build_bad_pointer(Pointers *pointers, Instance *instance, LLVMValueRef access,
                       Location location) {
  Unit *unit = pointers->unit;
  BadAccess bad = describe(unit, instance, access, NULL, build_address(pointers, location),
                           LLVMConstNull(unit->i64));
  bad.report.kind = const_integer(unit->i32, TRAP_BAD_POINTER);
  build_bad_access(unit, bad, &instance->bad_access);
}

static const char *name_for(Unit *unit, const Root *root) {
  const Resource *argument = root->record ? root->record->argument : NULL;
  if (argument)
    return *argument->name ? argument->name
                           : arena_printf(&unit->scratch, "argument %u", argument->ordinal);
  if (is_heap(root))
    return "the heap";
  if (root->kind != ROOT_STACK)
    return root->name;
  size_t length = strcspn(root->name, "."); // inlining adds suffixes
  return length ? arena_text(&unit->scratch, root->name, length) : "a private array";
}

static LLVMValueRef build_bytes(Unit *unit, LLVMValueRef count, uint32_t size) {
  return build_op_by(unit, LLVMMul, build_resize(unit, count, 64, false), size);
}

// A buffer is measured in the access's own pieces, so that a last one of less than a word counts.
static LLVMValueRef build_size(Pointers *pointers, const Access *access, Root *root) {
  Unit *unit = pointers->unit;
  if (root->kind == ROOT_LOCAL && root->record) {
    const Resource *argument = root->record->argument;
    return build_bytes(unit, build_spec_constant(unit, argument->spec_ids[0], 1), argument->size);
  }
  if (root->kind != ROOT_BUFFER)
    return const_integer(unit->i64, (int64_t)root->size);
  LLVMTypeRef piece =
      scalar_of(choose_view(unit, accessed_type(unit, access->instruction), access->align));
  LLVMValueRef length =
      build_named_call(unit, "__spirv_ArrayLength", unit->i32,
                       ARGUMENTS(view_of(pointers, root, piece), LLVMConstNull(unit->i32)));
  return build_bytes(unit, length, (uint32_t)size_of(unit, piece));
}

// An offset has 32 bits, of which a few values lie before the start. An index of words or more is
// scaled in 64, so that one far outside does not wrap round into the root.
static LLVMValueRef build_wide_offset(Pointers *pointers, ScaledOffset offset) {
  Unit *unit = pointers->unit;
  if (!offset.index)
    return const_integer(unit->i64, offset.constant);
  if (offset.scale >= WORD && offset.constant == (int32_t)offset.constant) {
    LLVMValueRef index = build_resize(unit, offset.index, 64, true);
    return build_op_by(unit, LLVMAdd, build_op_by(unit, LLVMMul, index, offset.scale),
                       offset.constant);
  }
  offset.constant += address_bias(pointers);
  return build_op_by(unit, LLVMSub, build_resize(unit, build_offset(unit, offset), 64, false),
                     address_bias(pointers));
}

static LLVMValueRef build_is_outside(Unit *unit, LLVMValueRef access, LLVMValueRef offset,
                                     LLVMValueRef size) {
  LLVMValueRef is_before = build_icmp_to(unit, LLVMIntSLT, offset, 0);
  LLVMValueRef last = build_op_by(unit, LLVMSub, size, bytes_of(unit, access));
  return build_op(unit, LLVMOr, is_before, build_icmp(unit, LLVMIntSGT, offset, last));
}

static void fail_if(Unit *unit, const Access *access, LLVMValueRef is_outside, BadAccess bad) {
  branch_aside(unit, access->instruction, is_outside);
  build_bad_access(unit, bad, &access->instance->bad_access);
}

static void check_offset(Pointers *pointers, const Access *access, Root *root) {
  Unit *unit = pointers->unit;
  LLVMValueRef instruction = access->instruction;
  ScaledOffset from_start = access->location.offset;
  from_start.constant -= (int64_t)root->start;
  LLVMValueRef offset = build_wide_offset(pointers, from_start);
  LLVMValueRef size = build_size(pointers, access, root);
  LLVMValueRef is_outside = build_is_outside(unit, instruction, offset, size);
  if (!LLVMIsNull(is_outside))
    fail_if(unit, access, is_outside,
            describe(unit, access->instance, instruction, name_for(unit, root), offset, size));
}

static void check_address(Unit *unit, const Access *access) {
  LLVMValueRef address = access->location.address, found = build_allocation_of(unit, address);
  LLVMValueRef start = build_lane(unit, found, 0), size = build_lane(unit, found, 1);
  BadAccess bad = describe(unit, access->instance, access->instruction, NULL,
                           build_op(unit, LLVMSub, address, start), size);
  bad.report.kind = build_select(unit, build_icmp_to(unit, LLVMIntEQ, start, 0),
                                 const_integer(unit->i32, TRAP_BAD_POINTER), bad.report.kind);
  fail_if(unit, access, build_is_outside(unit, access->instruction, bad.offset, size), bad);
}

// Sprig's own buffers and blocks need no checks, and the report itself goes to one.
static bool is_the_programs(const Root *root) {
  if (root->kind == ROOT_BUFFER)
    return root->record->argument || is_heap(root);
  return root->kind != ROOT_BLOCK && root->kind != ROOT_PRIVATE;
}

void check_bounds(Pointers *pointers) {
  Unit *unit = pointers->unit;
  vec_each(access, &pointers->accesses) {
    LLVMValueRef instruction = access->instruction;
    Root *root = access->member ? access->member : access->location.root;
    build_before(unit, instruction);
    if (root->kind == ROOT_DEVICE)
      check_address(unit, access);
    else if (is_the_programs(root))
      check_offset(pointers, access, root);
  }
}
