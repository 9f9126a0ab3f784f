#include "analysis/regions.h"

static Regions *current_record(Unit *unit, LLVMValueRef function) {
  Regions *regions = map_get(&unit->records.regions, function);
  if (!regions)
    return NULL;
  uint32_t count = 0;
  each_block(block, function) {
    if (count == regions->count || regions->items[count].block != block)
      return NULL;
    count++;
  }
  return count == regions->count ? regions : NULL;
}

bool has_regions(Unit *unit, LLVMValueRef function) {
  return LLVMCountBasicBlocks(function) == 1 || current_record(unit, function);
}

static void *compute(Unit *unit, Arena *arena, LLVMValueRef function) {
  Regions *regions = current_record(unit, function);
  if (regions)
    return regions;
  regions = arena_new(arena, Regions);
  each_block(block, function)
    vec_push(arena, regions, (Region){.block = block});
  return regions;
}

static void print_block(Unit *unit, const char *role, LLVMBasicBlockRef block, FILE *out) {
  if (block)
    fprintf(out, "%s %s", role, operand_text(&unit->scratch, LLVMBasicBlockAsValue(block)));
}

static void print(Unit *unit, const void *result, FILE *out) {
  const Regions *regions = result;
  vec_each(region, regions) {
    if (!region->merge)
      continue;
    print_block(unit, region->continue_target ? "  loop" : "  selection", region->block, out);
    print_block(unit, ", merge", region->merge, out);
    print_block(unit, ", continue", region->continue_target, out);
    fputc('\n', out);
  }
}

const Analysis regions_analysis = {.name = "regions",
                                   .reads = ASPECT_BLOCKS | ASPECT_INSTRUCTIONS,
                                   .compute = compute,
                                   .print = print};
