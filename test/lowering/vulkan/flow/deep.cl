// Work-items stop at every level of a nest of 100 conditions, which is too deep for lavapipe.
// RUN: %check-case %s --group-size=32
#define TEN(x) x x x x x x x x x x
#define OPEN if (depth-- > 0) { out[id] += depth;
#define CLOSE out[id] *= 3; }

kernel void k(global uint *out, global uint *in) {
  int id = get_global_id(0), depth = 4 * id + (in[id] & 3);
  TEN(TEN(OPEN))
  TEN(TEN(CLOSE))
}
