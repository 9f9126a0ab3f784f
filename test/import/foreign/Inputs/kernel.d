@compute(CompileFor.deviceOnly) module sample;
import ldc.dcompute;

pragma(LDC_intrinsic, "llvm.nvvm.read.ptx.sreg.tid.x") uint thread();

@kernel void k(GlobalPointer!uint result) {
  result[thread()] = 7 + thread();
}
