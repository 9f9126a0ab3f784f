"""Kernels whose control flow can make a structurizer quadratic, or too deep for SPIR-V.

  shapes.py SHAPE SIZE     prints one
  shapes.py --growth OPT...   checks that each one's structured form grows with its size, no faster
"""

import subprocess
import sys

from harness.case import HEADER


def chain(size, targets):
    """Blocks 0 to size - 1, each of which goes on to the next or to one of its `targets`."""
    return [[node + 1, *targets(node)] for node in range(size)]


# The successors of each block, the forward one first. A block without any returns.
SHAPES = {
    "loops": lambda n: chain(n, lambda i: [i - 1] * (i % 2)),
    "loop-nest": lambda n: chain(n, lambda i: [n - 1 - i] * (2 * i >= n)),
    "if-nest": lambda n: chain(n, lambda i: [n - i] * (2 * i < n - 1)),
    "early-exits": lambda n: chain(n, lambda i: [n]),
    "returns": lambda n: [[i + 2, i + 1] if i % 2 == 0 else [] for i in range(n)],
    "ladder": lambda n: chain(n // 2, lambda i: [n // 2 + 1 + i]) + chain(n, lambda i: [])[n // 2:],
    "overlapping": lambda n: chain(n, lambda i: [min(i + 3, n)]),
    "switch": lambda n: [list(range(1, n))] + [[n]] * (n - 1),
    "fall-through": lambda n: chain(n, lambda i: range(2, n) if i == 0 else []),
    "loop-exits": lambda n: chain(n, lambda i: [1, n // 2 + i] * (0 < i < n // 2)),
    "irreducible-nest": lambda n: chain(n, lambda i: [n - i] * (i > 0)),
    "two-way-chain": lambda n: chain(n, lambda i: [i - 1] if i > 1 else [n - 1]),
}


def block(node, targets):
    """Stirs x with what an earlier block left in y. A backward edge needs fuel."""
    goes_back = any(to <= node for to in targets)
    ways = max(len(targets), 8 if goes_back else 32)
    text = f"""b{node}:
      %x{node} = load i32, ptr %x
      %y{node} = load i32, ptr %y
      %m{node} = mul i32 %x{node}, 1664525
      %a{node} = add i32 %m{node}, %y{node}
      %v{node} = xor i32 %a{node}, {node}
      store i32 %v{node}, ptr %x
      %h{node} = lshr i32 %v{node}, 11
      %d{node} = urem i32 %h{node}, {ways}
      """
    if node % 3 == 0:
        text += f"store i32 %a{node}, ptr %y\n"
    digit = f"%d{node}"
    if goes_back:
        digit = f"%e{node}"
        text += f"""%f{node} = load i32, ptr %fuel
          %g{node} = sub i32 %f{node}, 1
          store i32 %g{node}, ptr %fuel
          %k{node} = icmp sgt i32 %g{node}, 0
          {digit} = select i1 %k{node}, i32 %d{node}, i32 0
          """
    if not targets:
        return text + f"store i32 %v{node}, ptr addrspace(1) %to\nret void\n"
    if len(targets) == 1:
        return text + f"br label %b{targets[0]}\n"
    if len(targets) == 2:
        text += f"%c{node} = icmp eq i32 {digit}, 1\n"
        return text + f"br i1 %c{node}, label %b{targets[1]}, label %b{targets[0]}\n"
    cases = " ".join(f"i32 {case}, label %b{to}" for case, to in enumerate(targets) if case)
    return text + f"switch i32 {digit}, label %b{targets[0]} [{cases}]\n"


def kernel(shape, size):
    graph = [*SHAPES[shape](size), []]
    blocks = "".join(block(node, targets) for node, targets in enumerate(graph))
    text = f"""{HEADER}
    declare spir_func i64 @_Z13get_global_idj(i32)
    define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {{
    entry:
      %x = alloca i32
      %y = alloca i32
      %fuel = alloca i32
      %item = call spir_func i64 @_Z13get_global_idj(i32 0)
      %from = getelementptr i32, ptr addrspace(1) %in, i64 %item
      %to = getelementptr i32, ptr addrspace(1) %out, i64 %item
      %seed = load i32, ptr addrspace(1) %from
      store i32 %seed, ptr %x
      store i32 1, ptr %y
      store i32 40, ptr %fuel
      br label %b0
    {blocks}
    }}"""
    return through(["opt", "-passes=mem2reg"], text)


def through(opt, text):
    return subprocess.check_output([*opt, "-S"], input=text, text=True)


def check_growth(opt):
    for shape in SHAPES:
        small, large = (len(through(opt, kernel(shape, size)).split()) for size in (600, 2400))
        assert large < 5 * small, f"{shape}: from {small} words to {large}"


if __name__ == "__main__":
    if sys.argv[1] == "--growth":
        check_growth(sys.argv[2:])
    else:
        print(kernel(sys.argv[1], int(sys.argv[2])))
