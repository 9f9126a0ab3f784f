@compute(CompileFor.deviceOnly) module sample;
import ldc.dcompute;

@kernel void k(GlobalPointer!uint result, uint first) {
  foreach (i; 0 .. 2)
    result[i] = first + i;
}
