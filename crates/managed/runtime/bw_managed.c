/* The whole run-time, compiled as one unit. */
#define _GNU_SOURCE

#include "bw_arguments.c"
#include "bw_clans.c"
#include "bw_garbage.c"
#include "bw_handles.c"
#include "bw_pressure.c"
#include "bw_services.c"
#include "bw_threads.c"
