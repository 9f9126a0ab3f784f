// The analyses that print<sprig-NAME> can show.
#pragma once

#include "analysis/cache.h"

// NULL when there is none of that name.
const Analysis *find_analysis(const char *name);
