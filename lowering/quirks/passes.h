// The passes that work around faults in drivers.
#pragma once

#include "lowering/pass.h"

extern const Pass idle_lanes_pass;
extern const Pass idle_loads_pass;
extern const Pass local_users_pass;
