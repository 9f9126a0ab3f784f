// Sorting and searching lists of numbers.
#pragma once

#include "utils/vec.h"

#include <stdlib.h>

static inline int compare_indices(const void *left, const void *right) {
  uint32_t a = *(const uint32_t *)left;
  uint32_t b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

static inline void sort_indices(Indices *indices) {
  if (indices->count > 1)
    qsort(indices->items, indices->count, sizeof(uint32_t), compare_indices);
}

// How many of these ascending numbers are less than `bound`.
static inline uint32_t count_below(const uint32_t *sorted, uint32_t count, uint32_t bound) {
  uint32_t low = 0;
  while (low < count) {
    uint32_t middle = low + (count - low) / 2;
    if (sorted[middle] < bound)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}
