/* Handing out ids, and finding an object by one. No two objects of a document have the same, and none has 0. */
#ifndef OBJECT_DOCUMENT_IDS_H
#define OBJECT_DOCUMENT_IDS_H

#include "base/hash_map.h"
#include "base/vector.h"

#include <stdatomic.h>

/* Below 2^53, so that an id survives tools that keep numbers as doubles. */
#define FIRST_RANDOM_ID ((uint64_t)1 << 32)
#define RANDOM_ID_RANGE ((uint64_t)1 << 52)

typedef VECTOR(uint64_t) id_vector;

/* A zeroed one has no free range, and so picks one at random for its first id. */
typedef struct doc_ids {
    uint64_t next, limit;   /* the free range: no object has an id from `next` up to, not including, `limit` */
    hash_map index;         /* objects by their ids */
    atomic_bool is_indexed; /* whether `index` is complete; it is built for the first search */
    uint64_t seed;          /* see ids_derive_from */
    id_vector *made;        /* if not NULL, it gets the id of each object that is made */
} doc_ids;

/* For a document that has no objects. */
void ids_start_at_one(sheaf_doc *doc);

/* Until it is called with 0, new ids depend on `seed` alone, unless they are taken. So two people who upgrade one
 * document give the same ids to what its hooks make. */
void ids_derive_from(sheaf_doc *doc, uint64_t seed);

uint64_t ids_take_next(sheaf_doc *doc);

/* Takes an id that the caller has chosen out of the free range. */
void ids_reserve(sheaf_doc *doc, uint64_t id);

/* Gives the object that has this id, if any, another one. */
void ids_give_up(sheaf_doc *doc, uint64_t id);

/* These keep the index, if there is one, complete. Where memory runs out, it goes. */
void ids_index_add(sheaf_doc *doc, void *object);
void ids_index_remove(sheaf_doc *doc, void *object);

/* For two slots with one id. The index may have either before, since a hook may have had it built at any time. */
void ids_index_replace(sheaf_doc *doc, void *old_object, void *new_object);

void ids_drop_index(sheaf_doc *doc);

#endif
