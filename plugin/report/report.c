// Measures the lowered module, and gathers for each kernel the notes of all that it reaches.
#include "plugin/report/report.h"

#include "analysis/call_tree.h"
#include "analysis/live_lanes.h"
#include "analysis/reach.h"
#include "utils/llvm/extras.h"

#include <stdlib.h>

// Of a function, along its most costly chain of calls.
typedef struct Cost {
  uint64_t stack_bytes;
  Pressure peak;
} Cost;

static uint64_t frame_bytes(const Unit *unit, LLVMValueRef function) {
  uint64_t bytes = 0;
  each_instruction(instruction, LLVMGetEntryBasicBlock(function))
    if (LLVMIsAAllocaInst(instruction))
      bytes += size_of(unit, LLVMGetAllocatedType(instruction));
  return bytes;
}

// A recursive call adds no cost.
static Cost cost_of(Unit *unit, const Map *costs, LLVMValueRef function) {
  const LiveLanes *live = live_lanes_of(unit, function);
  Cost cost = {.peak = live->peak};
  vec_each(call, &live->calls) {
    const Cost *callee = map_get(costs, LLVMGetCalledValue(call->instruction));
    if (callee && callee->stack_bytes > cost.stack_bytes)
      cost.stack_bytes = callee->stack_bytes;
    if (callee && call->words + callee->peak.words > cost.peak.words)
      cost.peak = (Pressure){callee->peak.instruction, call->words + callee->peak.words};
  }
  cost.stack_bytes += frame_bytes(unit, function);
  return cost;
}

// The facts that a kernel's report is made of. One whose key is its detail is a variable, and the
// others are notes.
typedef struct Gatherer {
  Unit *unit;
  Texts capabilities; // each counts once, so its place here makes its key
} Gatherer;

static uint64_t key_of_note(Gatherer *gatherer, const Note *note) {
  if (note->kind != NOTE_CAPABILITY)
    return (uintptr_t)note + 1;
  Texts *names = &gatherer->capabilities;
  for (uint32_t i = 0; i < names->count; i++)
    if (strcmp(names->items[i], note->subject) == 0)
      return i + 1;
  vec_push(&gatherer->unit->scratch, names, note->subject);
  return names->count;
}

static void find_facts(Reach *reach, LLVMValueRef global, void *context) {
  Gatherer *gatherer = context;
  NoteList notes = notes_of(gatherer->unit, global);
  vec_each(note, &notes)
    if ((*note)->kind >= NOTE_POINTER)
      add_reached_fact(reach, key_of_note(gatherer, *note), *note);
  if (space_of(global) == SPACE_LOCAL || space_of(global) == SPACE_PRIVATE)
    add_reached_fact(reach, (uintptr_t)global, global);
}

static void add_to_report(Unit *unit, KernelReport *report, Note *note) {
  if (note->kind == NOTE_CAPABILITY)
    vec_each(other, &report->notes[NOTE_CAPABILITY])
      if (strcmp((*other)->subject, note->subject) == 0)
        return;
  vec_push(&unit->scratch, &report->notes[note->kind], note);
}

static void add_notes(Unit *unit, KernelReport *report, LLVMValueRef owner, NoteKind first,
                      NoteKind end) {
  NoteList notes = notes_of(unit, owner);
  vec_each(note, &notes)
    if ((*note)->kind >= first && (*note)->kind < end)
      add_to_report(unit, report, *note);
}

static void add_variable(const Unit *unit, KernelReport *report, LLVMValueRef variable) {
  if (space_of(variable) == SPACE_LOCAL)
    report->local_bytes += size_of(unit, LLVMGlobalGetValueType(variable));
  else if (space_of(variable) == SPACE_PRIVATE)
    report->private_bytes += size_of(unit, LLVMGlobalGetValueType(variable));
}

static KernelReport report_on(Unit *unit, const Map *costs, const Reach *reach,
                              LLVMValueRef kernel) {
  Arena *scratch = &unit->scratch;
  const Cost *cost = map_get(costs, kernel);
  LLVMValueRef peak = cost->peak.instruction;
  KernelReport report = {name_of(kernel), .private_bytes = cost->stack_bytes,
                         .peak_words = cost->peak.words,
                         .peak = {.detail = construct_text(scratch, peak),
                                  .function = name_of(function_of(peak)),
                                  .position = source_position(scratch, peak)}};
  add_notes(unit, &report, NULL, NOTE_POINTER, NOTE_KIND_COUNT);
  add_notes(unit, &report, kernel, NOTE_ARGUMENT, NOTE_POINTER);
  Facts facts = facts_from(reach, scratch, kernel);
  vec_each(fact, &facts)
    if (fact->key == (uintptr_t)fact->detail)
      add_variable(unit, &report, fact->detail);
    else
      add_to_report(unit, &report, fact->detail);
  return report;
}

static Map find_costs(Unit *unit) {
  Arena *scratch = &unit->scratch;
  Values functions = functions_under_kernels(unit, scratch);
  Map costs = {0};
  vec_each(function, &functions) {
    Cost cost = cost_of(unit, &costs, *function);
    map_put(scratch, &costs, *function, arena_copy(scratch, &cost, sizeof cost));
  }
  return costs;
}

void write_report(Unit *unit) {
  Values kernels = kernels_of(&unit->scratch, unit->module);
  Map costs = find_costs(unit);
  const Reach *reach = gather_facts(unit, &unit->scratch, find_facts, &(Gatherer){.unit = unit});
  KernelReports reports = {0};
  vec_each(kernel, &kernels)
    vec_push(&unit->scratch, &reports, report_on(unit, &costs, reach, *kernel));
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  if (!out)
    llvm_out_of_memory();
  (unit->options->report == REPORT_JSON ? print_report_json : print_report_text)(out, &reports);
  fclose(out);
  unit->report = arena_text(&unit->arena, text, length);
  free(text);
}
