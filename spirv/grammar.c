#include "spirv/grammar.h"

#include <string.h>

const GrammarEntry *grammar_by_name(const Grammar *grammar, const char *name) {
  for (uint32_t i = 0; i < grammar->count; i++)
    if (strcmp(grammar->entries[i].name, name) == 0)
      return &grammar->entries[i];
  return NULL;
}

// Not bsearch: of several names for one value, this must find the first.
const GrammarEntry *grammar_by_value(const Grammar *grammar, uint32_t value) {
  bool is_indexed = value < grammar->indexed;
  uint32_t low = is_indexed ? grammar->positions[value] : 0;
  for (uint32_t high = is_indexed ? low : grammar->count; low < high;) {
    uint32_t middle = (low + high) / 2;
    if (grammar->entries[middle].value < value)
      low = middle + 1;
    else
      high = middle;
  }
  return low < grammar->count && grammar->entries[low].value == value ? &grammar->entries[low]
                                                                      : NULL;
}

const GrammarOperand *operand_for_value(const GrammarEntry *entry, unsigned index) {
  if (index < entry->operand_count)
    return &entry->operands[index];
  const GrammarOperand *last =
      entry->operand_count ? &entry->operands[entry->operand_count - 1] : NULL;
  return last && last->occurs == OCCURS_REPEATEDLY ? last : NULL;
}

unsigned required_operands(const GrammarEntry *entry) {
  unsigned count = 0;
  while (count < entry->operand_count && entry->operands[count].occurs == OCCURS_ONCE)
    count++;
  return count;
}
