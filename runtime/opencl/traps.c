// A module that reports traps has a kernel that copies its record out, and clears it.
#include "runtime/opencl/opencl.h"

static Error take_trap(OpenclModule *module) {
  SprigDevice *device = module->base.device;
  SprigKernel *take;
  TRY(find_kernel(&module->base, TAKE_TRAP_KERNEL, &take));
  SprigArgument out = {SPRIG_ARGUMENT_BUFFER, .buffer = module->trap_buffer};
  TRY(launch_kernel(take, &(SprigLaunch){1, {1}, .arguments = &out, .argument_count = 1}));
  module->may_have_trapped = false;
  TrapRecord record;
  TRY(check_opencl(clEnqueueReadBuffer(opencl_device(device)->queue,
                                       opencl_buffer(out.buffer)->handle, CL_TRUE, 0, sizeof record,
                                       &record, 0, NULL, NULL),
                   "read the record of traps"));
  report_trap(&module->base, &record);
  return NULL;
}

Error collect_opencl_traps(SprigDevice *device) {
  for (SprigModule *each = LIST_FIRST(&device->modules); each; each = LIST_NEXT(each, link))
    if (((OpenclModule *)each)->may_have_trapped)
      TRY(take_trap((OpenclModule *)each));
  return NULL;
}
