#include "tests/container/fixture.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

SHEAF_MODULE(Albums, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Album);
SHEAF_FIELD(Album, title);
SHEAF_LIST(Album, ratings);
SHEAF_REFS(Album, pictures, sheaf_attachment);

static uint64_t mix(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash ^= word;
        hash = next_random(&hash);
    }
    return hash + size;
}

static uint64_t mix_text(uint64_t hash, const char *text)
{
    return text ? mix(hash, text, strlen(text) + 1) : hash;
}

const char *noise(uint64_t seed, size_t size)
{
    char *bytes = (char *)format("%*s", (int)size + (int)sizeof seed, "");
    for (size_t at = 0; at < size; at += sizeof seed) {
        uint64_t word = next_random(&seed);
        memcpy(bytes + at, &word, sizeof word);
    }
    return bytes;
}

sheaf_runtime *album_runtime(sheaf_options options)
{
    sheaf_error *error = NULL;
    options.host = SHEAF_THIS_MODULE;
    sheaf_runtime *runtime = sheaf_runtime_new(&options, &error);
    assert_ok(runtime);
    return runtime;
}

Album *album_of(const sheaf_doc *doc)
{
    return sheaf_doc_root(doc);
}

sheaf_attachment *album_add(sheaf_doc *doc, const char *label, const void *bytes, size_t size)
{
    sheaf_error *error = NULL;
    sheaf_attachment *picture = sheaf_attach_memory(doc, label, bytes, size, &error);
    assert_ok(picture && SHEAF_APPEND(doc, album_of(doc)->pictures, picture));
    return picture;
}

sheaf_doc *album_new_in(sheaf_runtime *runtime, const char *title, size_t cover_size)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    assert_ok(doc);
    Album *album = sheaf_new(doc, "Album", &error);
    assert_ok(album);
    sheaf_doc_set_root(doc, album);
    album->title = sheaf_strdup(doc, title);
    uint64_t seed = mix_text(0, title);
    for (int i = 0; i < 3; i++)
        assert_true(SHEAF_APPEND(doc, album->ratings, (double)(next_random(&seed) % 1000) / 7));
    album_add(doc, "cover.png", noise(seed, cover_size), cover_size);
    album_add(doc, "notes.txt", title, strlen(title));
    return doc;
}

sheaf_doc *album_new(const char *title, size_t cover_size)
{
    sheaf_runtime *runtime = album_runtime((sheaf_options){0});
    sheaf_doc *doc = album_new_in(runtime, title, cover_size);
    sheaf_runtime_unref(runtime);
    return doc;
}

sheaf_doc *try_open(const char *path, sheaf_error **error)
{
    sheaf_runtime *runtime = album_runtime((sheaf_options){0});
    sheaf_doc *doc = sheaf_doc_open(runtime, path, "Album", 0, error);
    sheaf_runtime_unref(runtime);
    return doc;
}

sheaf_doc *must_open(const char *path)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = try_open(path, &error);
    assert_ok(doc);
    return doc;
}

void must_save(sheaf_doc *doc, const char *path, unsigned flags)
{
    sheaf_error *error = NULL;
    assert_ok(sheaf_doc_save(doc, path, flags | QUICK, &error));
}

uint64_t save_album(const char *path, unsigned form, const char *title, size_t cover_size)
{
    sheaf_doc *doc = album_new(title, cover_size);
    must_save(doc, path, form);
    uint64_t hash = digest(doc);
    sheaf_doc_close(doc);
    return hash;
}

uint64_t try_digest(const sheaf_doc *doc, sheaf_error **error)
{
    const Album *album = album_of(doc);
    uint64_t hash = mix_text(sheaf_id(album), album->title);
    hash = mix(hash, album->ratings.items, album->ratings.count * sizeof(double));
    for (size_t i = 0; i < album->pictures.count; i++) {
        const sheaf_attachment *picture = album->pictures.items[i];
        hash = mix_text(hash + sheaf_id(picture), sheaf_attachment_name(picture));
        char piece[40000];
        for (uint64_t at = 0, size = sheaf_attachment_size(picture); at < size; at += sizeof piece) {
            size_t count = size - at < sizeof piece ? size - at : sizeof piece;
            if (!sheaf_attachment_read(picture, at, piece, count, error))
                return 0;
            hash = mix(hash, piece, count);
        }
    }
    return hash;
}

uint64_t digest(const sheaf_doc *doc)
{
    sheaf_error *error = NULL;
    uint64_t hash = try_digest(doc, &error);
    assert_ok(hash);
    return hash;
}

uint64_t digest_of(const char *path)
{
    sheaf_doc *doc = must_open(path);
    uint64_t hash = digest(doc);
    sheaf_doc_close(doc);
    return hash;
}

static uint64_t mix_file(uint64_t hash, const char *path)
{
    char piece[16384];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    for (size_t count; (count = fread(piece, 1, sizeof piece, file)) > 0;)
        hash = mix(hash, piece, count);
    fclose(file);
    return hash;
}

/* `names` may be NULL. */
static uint64_t walk(uint64_t hash, const char *path, size_t root_length, FILE *names)
{
    struct stat status;
    char other[PATH_MAX];
    assert_int_equal(lstat(path, &status), 0);
    if (names && path[root_length])
        fprintf(names, "%s ", path + root_length + 1);
    hash = mix_text(hash + status.st_mode, path + root_length);
    if (S_ISLNK(status.st_mode))
        return mix(hash, other, (size_t)readlink(path, other, sizeof other));
    if (S_ISREG(status.st_mode))
        return mix_file(hash, path);
    struct dirent **children = NULL;
    int count = scandir(path, &children, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        snprintf(other, sizeof other, "%s/%s", path, children[i]->d_name);
        if (strcmp(children[i]->d_name, ".") != 0 && strcmp(children[i]->d_name, "..") != 0)
            hash = walk(hash, other, root_length, names);
        free(children[i]);
    }
    free(children);
    return hash;
}

uint64_t tree_digest(const char *path)
{
    return walk(0, path, strlen(path), NULL);
}

const char *tree_names(const char *path)
{
    char *text;
    size_t size;
    FILE *names = open_memstream(&text, &size);
    assert_non_null(names);
    walk(0, path, strlen(path), names);
    fclose(names);
    const char *kept = format("%s", text);
    free(text);
    return kept;
}

const char *findings_in_short(const sheaf_findings *findings)
{
    const char *text = "";
    const sheaf_finding *finding;
    for (size_t i = 0; (finding = sheaf_findings_at(findings, i)); i++)
        text = format("%s%s:%s ", text, sheaf_finding_kind_name(finding->kind), finding->subject);
    return text;
}

const char *python(const char *script)
{
    write_text(".script.py", format("import struct, sys, zipfile\n%s\n", script));
    return must_run("python3 -I -S -W ignore .script.py && rm .script.py");
}
