/* Writing one record of a field into a struct. All that it writes over goes into the log first. */
#ifndef OBJECT_CHANGES_FIELD_SPLICE_H
#define OBJECT_CHANGES_FIELD_SPLICE_H

#include "object/changes/change_record.h"
#include "object/changes/value_coding.h"
#include "object/changes/write_log.h"

typedef enum splice_outcome {
    SPLICE_DONE,
    SPLICE_MISFIT, /* the values are not those that the record is for, or the decoder's `resolve` said no */
    SPLICE_DAMAGED,
    SPLICE_NO_MEMORY
} splice_outcome;

typedef struct field_splicer {
    value_decoder decoder;
    value_encoder *checker; /* if set, the values have to be the record's old ones; otherwise only their count */
    buffer scratch;
    write_log log;

    /* A program may have lent a list its array, or have let two lists share one. So only the arrays that were made here
     * are written to. This leads from each to its list, and is the caller's to keep from one record to the next. */
    hash_map *own_arrays;
} field_splicer;

/* `field` is the one that the record's route starts at. After anything but SPLICE_DONE, take the log back. */
splice_outcome splice_field(field_splicer *splicer, const change_record *record, const sheaf_field *field, void *base);

/* What became of a decoding that has failed. */
splice_outcome outcome_of_decoding(value_decoder *decoder, const cursor *in);

#endif
