"""Random C whose pointers wander among several arrays: chosen by branches, swapped in loops,
stepped both ways, kept in a table and compared."""

from __future__ import annotations

import random
from collections.abc import Collection

from .aliases import compiled_case

# The address spaces of the arrays that a program may have, beside its two buffers.
KINDS = ["private", "local"]
POINTERS = "pqr"
# Of each array's 64 words, a pointer stays among these, and so can reach REACH words either way.
LOWEST, HIGHEST, REACH = 8, 47, 8

PRELUDE = f"""
typedef struct {{ uint *to; int at, may_write; }} Cursor; // `at` is the index of `to` in its array
#define STEP(c, n) \\
  if (c.at + (n) >= {LOWEST} && c.at + (n) <= {HIGHEST}) {{ int by = n; c.to += by; c.at += by; }}
#define SWAP(a, b) {{ Cursor old = a; a = b; b = old; }}
"""


class Writer:
    def __init__(self, seed: int, arrays: list[str]) -> None:
        self.chooser = random.Random(seed)
        self.arrays = arrays

    def number(self, low: int, high: int) -> str:
        late = f"(int)(given[{self.chooser.randrange(64)}] / 7 % {high - low + 1})"
        changing = f"(int)(sum / 3 % {high - low + 1})"
        early = str(self.chooser.randint(0, high - low))
        return f"({self.chooser.choice([late, changing, early])} + {low})"

    def cursor(self) -> str:
        array, at = self.chooser.choice(self.arrays), self.number(LOWEST, HIGHEST)
        return f"(Cursor){{{array} + {at}, {at}, {int(array != 'given')}}}"

    def index(self) -> str:
        near = self.number(-REACH // 2, REACH // 2 - 1)
        return self.chooser.choice([near, f"2 * {near}", f"2 * {near} + 1", f"{near} - 3"])

    def statement(self, depth: int) -> str:
        a, b, c = self.chooser.sample(POINTERS, 3)
        either = self.number(0, 1)
        simple = [
            f"{a} = {self.cursor()};",
            f"{a} = {either} ? {b} : {self.chooser.choice([c, self.cursor()])};",
            f"SWAP({a}, {b})",
            f"STEP({a}, {self.number(-9, 9)})",
            f"sum = sum * 5 + {a}.to[{self.index()}] + {a}.to[{self.index()}];",
            f"sum += ((uchar *){a}.to)[{self.index()}] + {b}.to[-1];",
            f"sum++; if ({a}.may_write) {a}.to[{self.index()}] = sum;",
            f"sum++; if ({a}.may_write) ((ushort *){a}.to)[{self.index()}] = sum;",
            f"sum += {a}.to == {b}.to;",
            f"if ({a}.to - {a}.at == {b}.to - {b}.at) sum += {a}.to - {b}.to + ({a}.to < {b}.to);",
            f"{{ uint *volatile table[] = {{{b}.to, {c}.to}}; int i = {either};"
            f" {a} = i ? {c} : {b}; {a}.to = table[i]; }}",
        ]
        if not depth or self.chooser.random() < 0.7:
            return self.chooser.choice(simple)
        if self.chooser.random() < 0.5:
            return f"if ({either}) {self.block(depth - 1)} else {self.block(depth - 1)}"
        return f"for (int n = {self.number(0, 5)}; n > 0; n--) {self.block(depth - 1)}"

    def block(self, depth: int) -> str:
        count = self.chooser.randint(2, 4 + 3 * depth)
        return "{\n" + "\n".join(self.statement(depth) for _ in range(count)) + "\n}"


def generate(seed: int, allowed: Collection[str]) -> str:
    chooser = random.Random(seed)
    kinds = [kind for kind in KINDS if kind in allowed and chooser.random() < 0.4]
    names = [f"in_{kind}" for kind in kinds]
    writer = Writer(seed, ["out", "given", *names])
    lines = ["kernel void k(global uint *out, global uint *given) {", "uint sum = given[1];"]
    lines += [f"{kind} uint in_{kind}[64];" for kind in kinds]
    lines += [f"for (int i = 0; i < 64; i++) {name}[i] = i * sum;" for name in names]
    lines += [f"Cursor {pointer} = {writer.cursor()};" for pointer in POINTERS]
    lines += [writer.block(2), "out[63] = sum + *p.to + *q.to + *r.to; }"]
    return compiled_case(PRELUDE + "\n".join(lines), seed)
