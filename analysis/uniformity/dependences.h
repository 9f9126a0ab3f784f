// What can make each value of one function vary, in terms of its parameters, so that a call's
// result follows from that call's own arguments. It is reachability in a graph whose nodes are the
// values, private memory, and a few facts about each block:
//
//   condition -> branch -> arrival at a join -> its phis
//                      \-> exit from a loop  -> what uses the loop's values outside it
//                      \-> running a block   -> the private memory that it writes
//
// The node of an alloca stands for its contents, so a load varies when its address does.
#pragma once

#include "analysis/uniformity/uniformity.h"

// The bits of a Variance, then one for each parameter; the last stands for all the rest.
typedef uint64_t Causes;

static inline Causes parameter_cause(unsigned index) {
  enum { FIRST = 2, LAST = 63 };
  return (Causes)1 << (index < LAST - FIRST ? index + FIRST : LAST);
}

enum {
  NODE_NONE,
  NODE_ESCAPED,   // all the private memory that is not reached straight from its alloca
  NODE_RESULT,    // what the function returns
  NODE_ALL_JOINS, // see find_joins
  FIRST_BLOCK_NODE
};

typedef enum BlockFact {
  FACT_RUNS,
  FACT_BRANCH,
  FACT_ARRIVAL,
  FACT_LOOP_EXIT, // of the loop that has this header
  FACT_TANGLE,    // of the irreducible component that has this number
  FACT_COUNT
} BlockFact;

static inline uint32_t fact_node(uint32_t block, BlockFact fact) {
  return FIRST_BLOCK_NODE + block * FACT_COUNT + fact;
}

// An argument has a node of its own, since it may be taken out of a loop.
typedef struct CallNodes {
  LLVMValueRef call;
  uint32_t first_argument;
} CallNodes;

typedef struct Dependences {
  LLVMValueRef function;
  const Control *control;
  Map nodes;          // value -> node
  Vec(Causes) causes; // by node
  bool writes_escaped;
  Vec(CallNodes) calls; // of definitions
} Dependences;

// `known` maps functions to their FunctionUniformity. A call of any other varies.
Dependences *find_dependences(Unit *unit, Arena *arena, LLVMValueRef function, const Map *known);

Causes causes_of(const Dependences *dependences, LLVMValueRef value);

// sources.c

typedef struct Source {
  Variance variance;     // whatever the operands are
  bool ignores_operands; // a group operation gives all work-items one result
} Source;

// Of a call of anything but a definition.
Source source_in_call(Unit *unit, LLVMValueRef call);
// Of what a constant points at.
Variance source_in_constant(LLVMValueRef constant);

// joins.c

typedef struct Joins {
  Arena *arena;
  const Control *control;
  uint32_t *place; // by block: its node in the current search, or 0
  uint64_t budget; // of edges to walk
} Joins;

Joins start_joins(Arena *arena, const Control *control);
// The blocks that two paths from a branch reach with no block in common. Over a whole function that
// takes quadratic time at worst, so it returns false once a linear budget is spent. Every block
// must then be taken for a join.
bool find_joins(Joins *joins, uint32_t branch, Indices *found);
