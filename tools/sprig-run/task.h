#pragma once

#include "tools/sprig-run/request.h"

// Launches the kernel, and prints and saves what the task asks for.
void run_task(const Request *request, SprigDevice *device, SprigKernel *kernel, const Task *task);
