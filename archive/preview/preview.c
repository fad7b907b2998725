#include "archive/preview/preview.h"

#include "base/error.h"
#include "base/text.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1A\n"
#define MEDIA_TYPE_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!#$&-^_.+"

enum {
    LONGEST_MEDIA_TYPE_PART = 127
};

/* Of the text with that name, or of where it would go. */
static size_t place_of(const sheaf_preview *preview, const char *name)
{
    size_t place = 0;
    while (place < preview->texts.count && strcmp(preview->texts.items[place].name, name) < 0)
        place++;
    return place;
}

const char *sheaf_preview_name_at(const sheaf_preview *preview, size_t index)
{
    return index < preview->texts.count ? preview->texts.items[index].name : NULL;
}

const char *sheaf_preview_text(const sheaf_preview *preview, const char *name)
{
    size_t place = place_of(preview, name);
    return nullable_text_equal(sheaf_preview_name_at(preview, place), name) ? preview->texts.items[place].text : NULL;
}

static void free_text(const sheaf_preview *preview, preview_text text)
{
    memory_free(&preview->allocator, text.name);
    memory_free(&preview->allocator, text.text);
}

static void remove_text(sheaf_preview *preview, const char *name)
{
    if (!sheaf_preview_text(preview, name))
        return;
    size_t place = place_of(preview, name);
    preview_text *gone = &preview->texts.items[place];
    free_text(preview, *gone);
    preview->texts.count--;
    memmove(gone, gone + 1, (preview->texts.count - place) * sizeof *gone);
}

static bool is_media_type(const char *text)
{
    size_t type = strspn(text, MEDIA_TYPE_CHARACTERS);
    if (type == 0 || type > LONGEST_MEDIA_TYPE_PART || text[type] != '/')
        return false;
    size_t subtype = strspn(text + type + 1, MEDIA_TYPE_CHARACTERS);
    return subtype > 0 && subtype <= LONGEST_MEDIA_TYPE_PART && text[type + 1 + subtype] == '\0';
}

static bool check_text(const sheaf_preview *preview, const char *name, const char *text, sheaf_error **error)
{
    if (!*name)
        return fail(error, SHEAF_ERROR_USAGE, "a preview's text needs a name");
    if (strlen(name) > SHEAF_PREVIEW_LONGEST_TEXT || strlen(text) > SHEAF_PREVIEW_LONGEST_TEXT)
        return fail(error, SHEAF_ERROR_LIMIT, "the preview's %.100s is past the limit of %d bytes", name,
                    SHEAF_PREVIEW_LONGEST_TEXT);
    if (preview->texts.count == SHEAF_PREVIEW_MOST_TEXTS && !sheaf_preview_text(preview, name))
        return fail(error, SHEAF_ERROR_LIMIT, "a preview has at most %d texts", SHEAF_PREVIEW_MOST_TEXTS);
    if (text_equal(name, SHEAF_PREVIEW_MEDIA_TYPE) && !is_media_type(text))
        return fail(error, SHEAF_ERROR_USAGE, "\"%s\" is not a media type, such as application/x-doodle", text);
    return true;
}

bool sheaf_preview_set_text(sheaf_preview *preview, const char *name, const char *text, sheaf_error **error)
{
    if (!text) {
        remove_text(preview, name);
        return true;
    }
    if (!check_text(preview, name, text, error))
        return false;
    const sheaf_allocator *allocator = &preview->allocator;
    preview_text made = {memory_strdup(allocator, name), memory_strdup(allocator, text)};
    if (!made.name || !made.text || !VECTOR_RESERVE(allocator, preview->texts, preview->texts.count + 1)) {
        free_text(preview, made);
        return fail_memory(error);
    }
    remove_text(preview, made.name);
    size_t place = place_of(preview, made.name);
    preview_text *room = &preview->texts.items[place];
    memmove(room + 1, room, (preview->texts.count - place) * sizeof *room);
    *room = made;
    preview->texts.count++;
    return true;
}

/* ---- The thumbnail ---- */

const void *sheaf_preview_thumbnail(const sheaf_preview *preview, size_t *size)
{
    *size = preview->thumbnail_size;
    return preview->thumbnail;
}

static bool is_png(const void *bytes, size_t size)
{
    return size >= strlen(PNG_SIGNATURE) && memcmp(bytes, PNG_SIGNATURE, strlen(PNG_SIGNATURE)) == 0;
}

static void take_thumbnail(sheaf_preview *preview, char *bytes, size_t size)
{
    memory_free(&preview->allocator, preview->thumbnail);
    preview->thumbnail = bytes;
    preview->thumbnail_size = size;
    preview->thumbnail_is_damaged = false;
}

bool sheaf_preview_set_thumbnail(sheaf_preview *preview, const void *bytes, size_t size, sheaf_error **error)
{
    if (size == 0) {
        take_thumbnail(preview, NULL, 0);
        return true;
    }
    if (size > SHEAF_PREVIEW_LARGEST_THUMBNAIL)
        return fail(error, SHEAF_ERROR_LIMIT, "a thumbnail has at most 1 MiB, and this has %zu bytes", size);
    if (!is_png(bytes, size))
        return fail(error, SHEAF_ERROR_USAGE, "a thumbnail must be a PNG file");
    char *copy = memory_raw(&preview->allocator, size, 1);
    if (!copy)
        return fail_memory(error);
    take_thumbnail(preview, memcpy(copy, bytes, size), size);
    return true;
}

static bool read_png(shared_blob *content, char *bytes, size_t size, sheaf_error **error)
{
    if (!blob_read(content, 0, bytes, size, error))
        return false;
    if (!is_png(bytes, size))
        return fail(error, SHEAF_ERROR_DAMAGED, "it is not a PNG file");
    return true;
}

bool preview_load_thumbnail(sheaf_preview *preview, shared_blob *content, sheaf_error **error)
{
    if (blob_size(content) > SHEAF_PREVIEW_LARGEST_THUMBNAIL)
        return fail(error, SHEAF_ERROR_DAMAGED, "it has more than 1 MiB");
    size_t size = (size_t)blob_size(content);
    char *bytes = memory_raw(&preview->allocator, size, 1);
    if (!bytes)
        return fail_memory(error);
    if (!read_png(content, bytes, size, error)) {
        memory_free(&preview->allocator, bytes);
        return false;
    }
    take_thumbnail(preview, bytes, size);
    return true;
}

/* ---- The whole ---- */

bool preview_copy(sheaf_preview *copy, const sheaf_preview *original, sheaf_error **error)
{
    EACH (each, original->texts)
        if (!sheaf_preview_set_text(copy, each->name, each->text, error))
            return false;
    return sheaf_preview_set_thumbnail(copy, original->thumbnail, original->thumbnail_size, error);
}

void preview_clear(sheaf_preview *preview)
{
    EACH (each, preview->texts)
        free_text(preview, *each);
    memory_free(&preview->allocator, preview->texts.items);
    memory_free(&preview->allocator, preview->thumbnail);
    *preview = (sheaf_preview){.allocator = preview->allocator};
}

void sheaf_preview_free(sheaf_preview *preview)
{
    if (!preview)
        return;
    preview_clear(preview);
    sheaf_allocator allocator = preview->allocator;
    memory_free(&allocator, preview);
}
