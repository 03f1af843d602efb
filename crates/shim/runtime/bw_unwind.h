/* Whether an exception could leave the frames that have called this one. */
#ifndef BW_UNWIND_H
#define BW_UNWIND_H

#include "bw_abi.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It looks at each frame below `limit`. */
bool bw_can_unwind(const void *limit);

#ifdef __cplusplus
}
#endif

#endif
