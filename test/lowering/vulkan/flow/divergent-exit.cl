// Work-items leave these loops in different iterations, and must keep what they last computed.
// RUN: %check-case %s --group-size=16

__attribute__((noinline)) uint returned(uint state) {
  for (;;) {
    uint mixed = state * 22695477;
    state = state * 9 + 1;
    if (mixed >> 30 == 0)
      return mixed;
  }
}

kernel void k(global uint *out, global uint *in) {
  uint id = get_global_id(0), at = id, loaded, computed, state = in[id], kept[2];
  do
    loaded = in[at++ & 63];
  while (loaded & 0x1000);
  do {
    computed = state * 1664525;
    state = state * 77 + 12345;
  } while (computed >> 30);
  do
    kept[1] = in[at++ & 63];
  while (!(kept[1] & 0x1000));
  out[4 * id] = loaded;
  out[4 * id + 1] = computed;
  out[4 * id + 2] = kept[1];
  out[4 * id + 3] = returned(state);
}
