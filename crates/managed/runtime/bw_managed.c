/* The whole run-time, compiled as one unit. */
#define _GNU_SOURCE

#include "bw_answers.c"
#include "bw_arguments.c"
#include "bw_clans.c"
#include "bw_garbage.c"
#include "bw_handles.c"
#include "bw_jvm.c"
#include "bw_peers.c"
#include "bw_pressure.c"
#include "bw_recording.c"
#include "bw_services.c"
#include "bw_tables.c"
#include "bw_threads.c"
