// Runs one pass: walks the call tree, drops the analyses that the pass does not keep, and times,
// prints and verifies as the options ask.
#pragma once

#include "lowering/pass.h"

PassStatus run_pass(Unit *unit, const Pass *pass);

// Prints an analysis to the log, for the module or for each function.
void print_analysis(Unit *unit, const Analysis *analysis);

// For the steps that are timed like passes.
double timer_start(const Unit *unit);
void timer_report(Unit *unit, const char *name, double start);
