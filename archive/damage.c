#include "archive/damage.h"

#include "base/text.h"

#define LFS_POINTER "version https://git-lfs.github.com/spec/"

enum {
    SAMPLE = 16 << 10,
    ENOUGH_LINES = 8 /* a manifest has more, and so many returns do not fall into place by chance */
};

bool fail_advising_recovery(sheaf_error **error, sheaf_error *cause)
{
    if (sheaf_error_code(cause) != SHEAF_ERROR_DAMAGED)
        return fail_with(error, cause);
    fail(error, SHEAF_ERROR_DAMAGED, "%s; " RECOVER_ADVICE, sheaf_error_message(cause));
    sheaf_error_free(cause);
    return false;
}

/* Bytes from one end of a file, and a NUL. */
typedef struct file_sample {
    char bytes[SAMPLE + 1];
    size_t size;
} file_sample;

static bool take_sample(shared_blob *file, bool from_end, file_sample *sample, sheaf_error **error)
{
    sample->size = (size_t)MIN(blob_size(file), SAMPLE);
    sample->bytes[sample->size] = '\0';
    uint64_t offset = from_end ? blob_size(file) - sample->size : 0;
    return sample->size == 0 || blob_read_unchecked(file, offset, sample->bytes, sample->size, error);
}

static bool has(const file_sample *sample, const char *wanted)
{
    return memmem(sample->bytes, sample->size, wanted, strlen(wanted)) != NULL;
}

bool zip_has_converted_line_ends(shared_blob *file, bool *is_converted, sheaf_error **error)
{
    file_sample start;
    if (!take_sample(file, false, &start, error))
        return false;
    size_t feeds = 0, returns = 0;
    for (size_t i = 1; i < start.size; i++) {
        feeds += start.bytes[i] == '\n';
        returns += start.bytes[i] == '\n' && start.bytes[i - 1] == '\r';
    }
    *is_converted = starts_with(start.bytes, "PK") && feeds >= ENOUGH_LINES && returns == feeds;
    return true;
}

static bool stop_at_other_bytes(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    (void)self;
    const char *start = bytes;
    if (size == 0 || (start[0] == 0 && memcmp(start, start + 1, size - 1) == 0))
        return true;
    return fail(error, SHEAF_ERROR_CANCELLED, "cancelled");
}

static bool is_all_zeros(shared_blob *file)
{
    return blob_stream(file, &(sink){stop_at_other_bytes}, NULL);
}

/* NULL if it shows nothing. */
static const char *kind_of_damage(shared_blob *file, bool starts_as_zip)
{
    bool is_converted = false;
    if (starts_as_zip) {
        zip_has_converted_line_ends(file, &is_converted, NULL);
        return is_converted
                   ? "it is a zip whose line ends were converted, as by git or a transfer in text mode. Get it "
                     "again as a binary file, or else " RECOVER_ADVICE
                   : NULL;
    }
    file_sample sample;
    if (!take_sample(file, false, &sample, NULL))
        return NULL;
    if (starts_with(sample.bytes, LFS_POINTER))
        return "it is only a Git LFS pointer. Fetch the document with \"git lfs pull\"";
    if (is_all_zeros(file))
        return "it holds nothing but zeros, as when the power fails before a file is written. Look for a backup or an "
               "autosave";
    if (!take_sample(file, true, &sample, NULL))
        return NULL;
    if (has(&sample, "PK\1\2") && has(&sample, "PK\5\6"))
        return "it is a zip whose start is destroyed. If it is a document, " RECOVER_ADVICE;
    return has(&sample, "</sheaf>") ? "it is a text whose start is destroyed; " RECOVER_ADVICE : NULL;
}

bool fail_telling_kind(shared_blob *file, const char *subject, bool starts_as_zip, sheaf_error *cause,
                       sheaf_error **error)
{
    sheaf_code code = sheaf_error_code(cause);
    bool may_tell = code == SHEAF_ERROR_DAMAGED || (code == SHEAF_ERROR_FOREIGN && !starts_as_zip);
    const char *kind = may_tell ? kind_of_damage(file, starts_as_zip) : NULL;
    if (!kind)
        return fail_advising_recovery(error, cause);
    sheaf_error_free(cause);
    return fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: %s", subject, kind);
}
