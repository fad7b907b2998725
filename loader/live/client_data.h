/* What a higher floor keeps with a module or a runtime. lease.h has the calls that make it. */
#ifndef LOADER_LIVE_CLIENT_DATA_H
#define LOADER_LIVE_CLIENT_DATA_H

#include "loader/lease.h"

/* Leaves it empty. Does nothing if it is. */
void client_data_release(client_data *kept);

#endif
