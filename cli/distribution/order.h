/* Choosing what to install. An index only suggests candidates: the catalog, which sees what was fetched, decides. */
#ifndef CLI_DISTRIBUTION_ORDER_H
#define CLI_DISTRIBUTION_ORDER_H

#include "cli/distribution/supply.h"

/* A call that fails has complained, and set the stock's status. */
typedef struct order {
    supply *stock;
    json_t *packages; /* the staged ones to install, each after those that it needs */
    json_t *presumed; /* sentences about what is left to the application */
    json_t *included; /* the set of paths whose needs have been looked at */
    bool for_documents;
} order;

order order_new(supply *stock);
void order_free(order *wish);

/* `operand` is a file, or a name as for answers_to. */
bool order_module(order *wish, const char *operand);

bool order_for_document(order *wish, const char *path);

/* Whether all that was ordered could be loaded. */
bool order_is_sound(order *wish);

#endif
