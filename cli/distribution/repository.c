#include "cli/distribution/repository.h"

#include "cli/allocation.h"
#include "cli/distribution/content_sums.h"
#include "cli/output/print.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    INDEX_MOST_BYTES = 64 << 20
};

typedef struct ranked_offer {
    json_t *entry;
    size_t rank; /* its position before sorting, which decides between equals */
} ranked_offer;

static void advise_on_absent_index(void)
{
    advise("--repo names the folder that holds " INDEX_NAME ", which \"sheaf index\" writes.");
}

static FILE *open_index(const repository_set *repositories, const char *location, const char *title)
{
    bool remote = is_address(location);
    FILE *file = remote ? tmpfile() : fopen(format("%s/" INDEX_NAME, location), "re");
    if (!file) {
        bool is_absent = !remote && (errno == ENOENT || errno == ENOTDIR);
        report_errno("cannot read %s", title);
        if (lacks_scheme(location))
            advise("If it is a server, begin its address with https://.");
        if (is_absent)
            advise_on_absent_index();
        return NULL;
    }
    if (!remote)
        return file;
    download_result result = download(&repositories->authorities, location, INDEX_NAME, INDEX_MOST_BYTES, file);
    if (result == DOWNLOAD_DONE)
        return file;
    if (result == DOWNLOAD_ABSENT)
        advise_on_absent_index();
    fclose(file);
    return NULL;
}

static bool is_sound_offer(const json_t *offer)
{
    const char *file = text_of(offer, "file");
    json_int_t size = json_integer_value(json_object_get(offer, "size"));
    return file[0] && file[0] != '.' && !strchr(file, '/') && size > 0 && size <= SHEAF_PACKED_MOST_BYTES &&
           text_of(offer, "module")[0] && text_of(offer, "vendor")[0] && text_of(offer, "version")[0];
}

/* NULL if nothing is wrong. */
static const char *index_fault(const json_t *index)
{
    json_int_t version = json_integer_value(json_object_get(index, "format"));
    if (version > INDEX_FORMAT)
        return "it was written by a later Sheaf";
    if (version != INDEX_FORMAT || !json_is_array(json_object_get(index, "modules")))
        return "it is not an index of modules";
    EACH_IN (offer, json_object_get(index, "modules"))
        if (!is_sound_offer(offer))
            return format("its entry %zu needs a module, vendor and version, a plain file name, and a size up to 1 GiB",
                          offer_index + 1);
    return NULL;
}

static json_t *read_index(const repository_set *repositories, const char *location)
{
    const char *title = format("%s/" INDEX_NAME, shown_location(location));
    FILE *file = open_index(repositories, location, title);
    if (!file)
        return NULL;
    rewind(file);
    json_error_t cause;
    json_t *index = json_loadf(file, 0, &cause);
    fclose(file);
    const char *fault = index ? index_fault(index) : format("it is damaged, or is no index (%s)", cause.text);
    if (!fault)
        return index;
    complain("cannot use %s: %s", title, fault);
    json_decref(index);
    return NULL;
}

static int offer_order(const void *first, const void *second)
{
    const ranked_offer *a = first, *b = second;
    int order = strcmp(text_of(a->entry, "module"), text_of(b->entry, "module"));
    if (order == 0)
        order = strcmp(text_of(a->entry, "vendor"), text_of(b->entry, "vendor"));
    if (order == 0)
        order = sheaf_version_compare(text_of(b->entry, "version"), text_of(a->entry, "version"));
    return order ? order : (a->rank > b->rank) - (a->rank < b->rank);
}

/* Takes the offers. */
static json_t *sorted(json_t *offers)
{
    ranked_offer *ranked = free_at_exit(calloc(json_array_size(offers) + 1, sizeof *ranked));
    EACH_IN (offer, offers)
        ranked[offer_index] = (ranked_offer){offer, offer_index};
    qsort(ranked, json_array_size(offers), sizeof *ranked, offer_order);
    json_t *result = json_array();
    for (; ranked->entry; ranked++)
        json_array_append(result, ranked->entry);
    json_decref(offers);
    return result;
}

static void add_repository(repository_set *repositories, const char *location)
{
    json_t *index = read_index(repositories, location);
    if (!index) {
        json_array_append_new(repositories->unavailable, json_text(shown_location(location)));
        return;
    }
    EACH_IN (offer, json_object_get(index, "modules")) {
        json_object_set_new(offer, "repository", json_string_nocheck(location));
        json_array_append(repositories->offers, offer);
    }
    json_decref(index);
}

bool read_repositories(const command_invocation *invocation, repository_set *repositories)
{
    *repositories = (repository_set){json_array(), json_array(), named_authorities(invocation)};
    size_t count = 0;
    for (const char *location; (location = option_at(invocation, "repo", count)); count++) {
        add_repository(repositories, location);
        if (was_interrupted() && json_array_size(repositories->unavailable) > 0)
            return false;
    }
    if (count > 0 && json_array_size(repositories->unavailable) == count)
        return false;
    EACH_IN (place, repositories->unavailable)
        complain("warning: going on without %s", json_string_value(place));
    repositories->offers = sorted(repositories->offers);
    return true;
}

void repositories_free(repository_set *repositories)
{
    json_decref(repositories->offers);
    json_decref(repositories->unavailable);
}

int status_of_not_finding(const repository_set *repositories)
{
    return json_array_size(repositories->unavailable) > 0 ? STATUS_TROUBLE : STATUS_FINDING;
}

const char *offer_location(const json_t *offer)
{
    return format("%s/%s", shown_location(text_of(offer, "repository")), text_of(offer, "file"));
}

static void advise_on_stale_index(const json_t *offer)
{
    advise("The index of %s lists it, and so is stale: its publisher has to upload the file, or run \"sheaf index\" "
           "again.",
           shown_location(text_of(offer, "repository")));
}

static void advise_on_changed_file(void)
{
    advise("If it was changed or signed after it was listed, the index is stale: its publisher has to run \"sheaf "
           "index\" again.");
}

static bool download_offer(const repository_set *repositories, const json_t *offer, const char *path)
{
    FILE *file = fopen(path, "wxe");
    if (!file) {
        report_errno("cannot write %s", path);
        return false;
    }
    uint64_t size = (uint64_t)json_integer_value(json_object_get(offer, "size"));
    download_result result =
        download(&repositories->authorities, text_of(offer, "repository"), text_of(offer, "file"), size, file);
    if (result == DOWNLOAD_ABSENT)
        advise_on_stale_index(offer);
    if (result == DOWNLOAD_TOO_LARGE)
        advise_on_changed_file();
    bool ok = result == DOWNLOAD_DONE;
    if (ok && (uint64_t)ftello(file) < size) {
        complain("cannot fetch %s: the download was cut short, after %jd of %s", offer_location(offer),
                 (intmax_t)ftello(file), counted(size, "byte", "bytes"));
        advise_on_changed_file();
        ok = false;
    }
    fclose(file);
    return ok;
}

const char *fetch_offer(const repository_set *repositories, const json_t *offer, const char *folder)
{
    const char *path = offer_location(offer);
    if (is_address(text_of(offer, "repository"))) {
        path = format("%s/%s", folder, text_of(offer, "file"));
        if (!download_offer(repositories, offer, path))
            return NULL;
    }
    const char *sum = file_checksum(path);
    if (!sum) {
        bool is_absent = errno == ENOENT;
        report_errno("cannot read %s", path);
        if (is_absent)
            advise_on_stale_index(offer);
        return NULL;
    }
    if (strcmp(sum, text_of(offer, "blake2b")) == 0)
        return path;
    complain("%s was altered or damaged: its checksum is not the one in the repository's index", offer_location(offer));
    advise_on_changed_file();
    return NULL;
}
