// What a module could leave out if it knew its device. Where it does not, a specialization constant
// lets the host choose. Each is named by the line of a profile that would settle it.
#pragma once

// X(our name, the host's name). Those for float are followed by those for double.
#define SHORTCUTS(X)                                                                               \
  X(FUSED32, "fused-fma=32")                                                                       \
  X(FUSED64, "fused-fma=64")                                                                       \
  X(IEEE32, "ieee-divide-sqrt=32")                                                                 \
  X(IEEE64, "ieee-divide-sqrt=64")                                                                 \
  X(LOOP_RESULTS, "no-quirk=loop-results")                                                         \
  X(IDLE_WORK_ITEMS, "no-quirk=idle-work-items")

#define SHORTCUT_ENUMERATOR(ours, name) SHORTCUT_##ours,
typedef enum Shortcut { SHORTCUTS(SHORTCUT_ENUMERATOR) SHORTCUT_COUNT } Shortcut;

static inline const char *shortcut_name(Shortcut shortcut) {
#define SHORTCUT_NAME(ours, name) name,
  static const char *const names[] = {SHORTCUTS(SHORTCUT_NAME)};
  return names[shortcut];
}
