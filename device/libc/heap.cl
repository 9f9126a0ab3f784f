// A heap that starts as zeros, and in which no work-item ever waits for another.
//
//   | cursor | a bit for each granule, set while it is in use | granules of 16 bytes |
//
// A block is a run of granules. One of up to 32 lies within a word of bits, which one
// compare-and-swap claims. A longer one claims whole words, and gives them back if it meets one in
// use. Freeing clears the bits, so free neighbours join by themselves. Each search starts where the
// last one did, plus that one's length, which keeps work-items apart.
#include "libc.h"

enum { GRANULE = 16, PER_WORD = 32, NONE = -1 };

// It is in the granule before the address that the caller gets.
typedef struct Header {
  uint first, count, bytes, unused;
} Header;

extern global uint OWN(heap)[];
uint OWN(heap_size)(void); // lowering makes it a constant

static uint word_count(void) {
  return (OWN(heap_size)() - 2 * GRANULE) / (PER_WORD * GRANULE + sizeof(uint));
}

static global uint *bits(uint word) { return OWN(heap) + 1 + word; }

static global Header *granule(uint number) {
  return (global Header *)OWN(heap) + word_count() / 4 + 1 + number;
}

static uint low_bits(uint count) { return ~0U >> (PER_WORD - count); }

static bool exchange(uint word, private uint *seen, uint wanted) {
  return __atomic_compare_exchange_n(bits(word), seen, wanted, false, __ATOMIC_ACQUIRE,
                                     __ATOMIC_RELAXED);
}

static void release(uint first, uint count) {
  for (uint done = 0; done < count; done += PER_WORD)
    __atomic_fetch_and(bits((first + done) / PER_WORD),
                       ~(low_bits(count < PER_WORD ? count : PER_WORD) << first % PER_WORD),
                       __ATOMIC_RELEASE);
}

// A bit for each place at which `count` clear bits start.
static uint free_runs(uint used, uint count) {
  uint starts = ~used, length = 1;
#pragma unroll
  for (int i = 0; i < 5; i++) {
    uint step = count - length < length ? count - length : length;
    starts &= starts >> step;
    length += step;
  }
  return starts;
}

static uint claim_in_word(uint word, uint count) {
  for (uint left = word_count(); left;) {
    uint used = __atomic_load_n(bits(word), __ATOMIC_RELAXED), starts = free_runs(used, count);
    if (!starts) {
      word = (word + 1) % word_count();
      left--;
    } else if (exchange(word, &used, used | low_bits(count) << __builtin_ctz(starts))) {
      return word * PER_WORD + __builtin_ctz(starts);
    }
  }
  return NONE;
}

static uint claim_words(uint word, uint wanted) {
  uint held = 0;
  for (uint left = word_count() + wanted; left || held; left -= left != 0, word++) {
    uint used = 0;
    if (word == word_count())
      word = 0;
    if (word - held + wanted > word_count() || !exchange(word, &used, ~0U)) {
      release((word - held) * PER_WORD, held * PER_WORD);
      held = 0;
    } else if (++held == wanted) {
      return (word + 1 - wanted) * PER_WORD;
    }
  }
  return NONE;
}

global void *OWN(aligned_alloc)(size_t alignment, size_t bytes) {
  if (bytes > OWN(heap_size)() || alignment > OWN(heap_size)() || alignment & (alignment - 1))
    return 0;
  uint before = alignment > GRANULE ? (uint)alignment / GRANULE : 1;
  uint count = before + (bytes ? ((uint)bytes - 1) / GRANULE + 1 : 1);
  if (count > PER_WORD)
    count = (count + PER_WORD - 1) / PER_WORD * PER_WORD;
  if (count > word_count() * PER_WORD)
    return 0;
  uint word = __atomic_fetch_add(OWN(heap), count, __ATOMIC_RELAXED) / PER_WORD % word_count();
  uint first = count > PER_WORD ? claim_words(word, count / PER_WORD) : claim_in_word(word, count);
  if (first == NONE)
    return 0;
  global Header *header = granule(first + (-(uint)(size_t)granule(first + 1) / GRANULE & (before - 1)));
  header->first = first;
  header->count = count;
  header->bytes = bytes;
  return header + 1;
}

global void *OWN(malloc)(size_t bytes) { return OWN(aligned_alloc)(GRANULE, bytes); }

global void *OWN(aligned_new)(size_t bytes, size_t alignment) {
  return OWN(aligned_alloc)(alignment, bytes);
}

// Null has no header, and neither has a block from the heap of another module.
static global Header *header_of(void *block) {
  size_t offset = (size_t)(global void *)block - (size_t)granule(1);
  return offset < word_count() * PER_WORD * GRANULE ? granule((uint)offset / GRANULE) : 0;
}

void OWN(free)(void *block) {
  global Header *header = header_of(block);
  if (header)
    release(header->first, header->count);
}

global void *OWN(calloc)(size_t count, size_t size) {
  size_t bytes;
  global uint *block = __builtin_mul_overflow(count, size, &bytes) ? 0 : OWN(malloc)(bytes);
  for (uint i = 0; block && i * sizeof(uint) < (uint)bytes; i++)
    block[i] = 0;
  return block;
}

global void *OWN(realloc)(void *old, size_t bytes) {
  global Header *header = header_of(old);
  global uint *block = OWN(malloc)(bytes);
  if (!block || !header)
    return block;
  uint kept = header->bytes < bytes ? header->bytes : bytes;
  for (uint i = 0; i * sizeof(uint) < kept; i++)
    block[i] = ((global uint *)(header + 1))[i];
  release(header->first, header->count);
  return block;
}
