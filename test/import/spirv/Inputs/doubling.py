"""usage: doubling.py sums|structs. Prints a constant whose two parts are one, many levels deep."""

import sys

print("""OpCapability Addresses
OpCapability Kernel
OpCapability Linkage
OpMemoryModel Physical64 OpenCL
%t0 = OpTypeInt 64 0
%pointer = OpTypePointer CrossWorkgroup %t0
%variable = OpVariable %pointer CrossWorkgroup
%c0 = OpSpecConstantOp %t0 ConvertPtrToU %variable""")
adds = sys.argv[1] == "sums"
levels = 3000 if adds else 38
for i in range(levels):
    if adds:
        print(f"%c{i + 1} = OpSpecConstantOp %t0 IAdd %c{i} %c{i}")
    else:
        print(f"%t{i + 1} = OpTypeStruct %t{i} %t{i}")
        print(f"%c{i + 1} = OpSpecConstantComposite %t{i + 1} %c{i} %c{i}")
result = "%t0" if adds else f"%t{levels}"
print(f"""%signature = OpTypeFunction {result}
%f = OpFunction {result} None %signature
%entry = OpLabel
OpReturnValue %c{levels}
OpFunctionEnd""")
