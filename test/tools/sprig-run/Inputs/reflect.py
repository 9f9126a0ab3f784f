"""Compiles X.comp to X.spv. Each `// Name operand...` line becomes a reflection instruction."""

import re
import subprocess
import sys
from pathlib import Path

source = Path(sys.argv[1])
module = source.with_suffix(".spv")
subprocess.run(["glslangValidator", "--target-env", "vulkan1.2", source, "-o", module], check=True)
text = subprocess.check_output(["spirv-dis", module], text=True)

strings, instructions = [], []
constants = {value: name for name, value in re.findall(r"(%\w+) = OpConstant %uint (\d+)", text)}
for i, line in enumerate(re.findall(r"^// (.*)", source.read_text(), re.M)):
    name, *operands = line.split()
    for j, operand in enumerate(operands):
        if operand.startswith('"'):
            strings.append(f"%text{i}_{j} = OpString {operand}\n")
            operands[j] = f"%text{i}_{j}"
        elif operand.isdigit():
            if operand not in constants:
                constants[operand] = f"%number{operand}"
                instructions.append(f"%number{operand} = OpConstant %uint {operand}\n")
            operands[j] = constants[operand]
        else:
            operands[j] = f"%{operand}"
    result = "kernel" if name == "Kernel" else f"fact{i}"
    instructions.append(f"%{result} = OpExtInst %void %reflection {name} {' '.join(operands)}\n")


def insert_before(pattern, lines):
    return re.sub(rf"^(?=.*{pattern})", "".join(lines), text, count=1, flags=re.M)


if instructions:
    text = insert_before("OpExtInstImport", ['OpExtension "SPV_KHR_non_semantic_info"\n'])
    text = insert_before(
        "OpMemoryModel", ['%reflection = OpExtInstImport "NonSemantic.ClspvReflection.5"\n']
    )
    text = insert_before("OpSource ", strings)
    text = insert_before("OpFunction ", [line for line in instructions if "OpConstant" in line])
    text += "".join(line for line in instructions if "OpExtInst" in line)
assemble = ["spirv-as", "--target-env", "vulkan1.2", "-", "-o", module]
subprocess.run(assemble, input=text, text=True, check=True)
