// The cache on disk. It never fails: an entry that is absent, damaged or out of reach is a miss.
#pragma once

#include "runtime/support.h"

typedef struct {
  Text folder;   // empty when the cache is off
  Text identity; // starts every key: this library's build, the device and its driver
} Cache;

// Turns it on, unless the environment says otherwise. The back end adds to the identity.
void open_cache(Cache *cache);
void close_cache(Cache *cache);

// `value` starts empty, and the caller frees its data even after a miss.
bool cache_get(const Cache *cache, const Text *key, Text *value);
void cache_put(const Cache *cache, const Text *key, Bytes value);

// Adds to a key what tells one build of a program or library from another.
void add_build_of(Text *key, const char *path);

// The file that this code was loaded from.
const char *library_path(void);
