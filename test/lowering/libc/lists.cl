// One kernel leaves lists on the heap, amid blocks that it fills, checks and frees. Another adds
// them up: 0 + 1 + 2 + 3 + 4 for each work-item, and more if two blocks ever overlapped.
// RUN: %check-run %s --skip-driver=lavapipe --clang=-cl-std=CL2.0 -- --kernel=build --global=512 \
// RUN:   --kernel=sum --global=512 zeros:i32:1 --print
// CHECK: sum.0: 5120
void *malloc(size_t);
void free(void *);

typedef struct Node {
  struct Node *next;
  int value;
} Node;
Node *heads[512];

kernel void build() {
  int i = get_global_id(0);
  for (int j = 0; j < 5; j++) {
    int count = 1 + (i * 7 + j * 131) % 300;
    volatile int *block = malloc(count * sizeof(int));
    for (int at = 0; at < count; at++)
      block[at] = i;
    Node *node = malloc(sizeof(Node));
    *node = (Node){heads[i], j};
    heads[i] = node;
    for (int at = 0; at < count; at++)
      node->value += block[at] != i;
    free((void *)block);
  }
}

kernel void sum(global int *out) {
  for (Node *node = heads[get_global_id(0)], *next; node; node = next) {
    atomic_add(out, node->value);
    next = node->next;
    free(node);
  }
}
