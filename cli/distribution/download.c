/* libcurl brings some thirty libraries with it, which would slow the start of every command, so it is loaded when
 * the first download begins. */
#include "config.h"

#include "cli/distribution/download.h"

#include "cli/allocation.h"
#include "cli/output/print.h"

#define CURL_DISABLE_TYPECHECK
#define CURL_DISABLE_DEPRECATION /* of CURLOPT_PROTOCOLS, whose successor came only with libcurl 7.85 */
#include <curl/curl.h>
#include <dlfcn.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>

#define CURL_LIBRARY "libcurl.so.4"

enum {
    MOST_REDIRECTS = 10,
    PATIENCE_SECONDS = 30
};

static struct {
    __typeof__(curl_easy_init) *init;
    __typeof__(curl_easy_escape) *escape;
    __typeof__(curl_easy_setopt) *setopt;
    __typeof__(curl_easy_perform) *perform;
    __typeof__(curl_easy_strerror) *strerror;
    __typeof__(curl_easy_cleanup) *cleanup;
    __typeof__(curl_free) *free;
} curl;

static volatile sig_atomic_t interrupted;

typedef struct file_transfer {
    FILE *out;
    const char *label;
    uint64_t size, limit;        /* what has come so far, and what may */
    char words[CURL_ERROR_SIZE]; /* libcurl's, after a failure */
} file_transfer;

static void note_interrupt(int signal)
{
    (void)signal;
    interrupted = true;
}

void defer_interrupts(void)
{
    const struct sigaction action = {.sa_handler = note_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool was_interrupted(void)
{
    return interrupted;
}

bool is_address(const char *location)
{
    return strncmp(location + strcspn(location, ":/"), "://", 3) == 0;
}

const char *shown_location(const char *location)
{
    if (!is_address(location))
        return location;
    const char *server = strchr(location, '/') + 2, *at = memrchr(server, '@', strcspn(server, "/"));
    return at ? format("%.*s%s", (int)(server - location), location, at + 1) : location;
}

/* On failure, dlerror says why. */
static bool find_curl_functions(void)
{
    void *library = dlopen(CURL_LIBRARY, RTLD_LAZY);
    if (!library)
        return false;
    const struct {
        void *pointer;
        const char *symbol;
    } functions[] = {{&curl.init, "curl_easy_init"},
                     {&curl.escape, "curl_easy_escape"},
                     {&curl.setopt, "curl_easy_setopt"},
                     {&curl.perform, "curl_easy_perform"},
                     {&curl.strerror, "curl_easy_strerror"},
                     {&curl.cleanup, "curl_easy_cleanup"},
                     {&curl.free, "curl_free"}};
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        void *address = dlsym(library, functions[i].symbol);
        if (!address)
            return false;
        memcpy(functions[i].pointer, &address, sizeof address);
    }
    return true;
}

static bool load_curl(void)
{
    static bool is_loaded;
    if (is_loaded)
        return true;
    is_loaded = find_curl_functions();
    if (!is_loaded)
        complain("downloading needs libcurl: %s", dlerror());
    return is_loaded;
}

static size_t receive(char *bytes, size_t one, size_t count, void *context)
{
    file_transfer *transfer = context;
    transfer->size += count;
    if (transfer->size > transfer->limit)
        return 0; /* which ends the transfer */
    return fwrite(bytes, one, count, transfer->out);
}

static int tell_progress(void *context, curl_off_t total, curl_off_t done, curl_off_t upload, curl_off_t uploaded)
{
    (void)upload, (void)uploaded;
    const file_transfer *transfer = context;
    if (total > 0)
        show_progress((void *)transfer->label, (double)done / (double)total);
    return interrupted;
}

static CURLcode perform(CURL *handle, const char *address, file_transfer *transfer)
{
    curl.setopt(handle, CURLOPT_ERRORBUFFER, transfer->words);
    curl.setopt(handle, CURLOPT_USERAGENT, "sheaf/" PACKAGE_VERSION);
    curl.setopt(handle, CURLOPT_NETRC, (long)CURL_NETRC_OPTIONAL);
    curl.setopt(handle, CURLOPT_FAILONERROR, 1L);
    curl.setopt(handle, CURLOPT_FOLLOWLOCATION, 1L);
    curl.setopt(handle, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTS);
    curl.setopt(handle, CURLOPT_CONNECTTIMEOUT, (long)PATIENCE_SECONDS);
    curl.setopt(handle, CURLOPT_LOW_SPEED_LIMIT, 100L);
    curl.setopt(handle, CURLOPT_LOW_SPEED_TIME, (long)PATIENCE_SECONDS);
    curl.setopt(handle, CURLOPT_WRITEFUNCTION, receive);
    curl.setopt(handle, CURLOPT_WRITEDATA, transfer);
    curl.setopt(handle, CURLOPT_XFERINFOFUNCTION, tell_progress);
    curl.setopt(handle, CURLOPT_XFERINFODATA, transfer);
    curl.setopt(handle, CURLOPT_NOPROGRESS, 0L);
    /* This holds for redirects too. */
    CURLcode code = curl.setopt(handle, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
    if (code != CURLE_OK)
        return code;
    code = curl.setopt(handle, CURLOPT_URL, address);
    if (code != CURLE_OK)
        return code;
    return curl.perform(handle);
}

static const char *explain(CURLcode code, const file_transfer *transfer)
{
    if (transfer->size > transfer->limit)
        return format("it is larger than the %" PRIu64 " bytes that it may have", transfer->limit);
    if (code == CURLE_ABORTED_BY_CALLBACK)
        return "the command was interrupted";
    if (code == CURLE_UNSUPPORTED_PROTOCOL)
        return "only http and https addresses are followed";
    const char *words = transfer->words[0] ? transfer->words : curl.strerror(code);
    return code == CURLE_PARTIAL_FILE ? format("the download was cut short (%s)", words) : words;
}

bool download(const char *address, const char *name, uint64_t limit, FILE *out)
{
    if (!load_curl())
        return false;
    CURL *handle = check_allocation(curl.init());
    char *escaped = check_allocation(curl.escape(handle, name, 0));
    const char *whole = format("%s/%s", address, escaped);
    curl.free(escaped);
    file_transfer transfer = {out, format("Fetching %s", name), .limit = limit};
    CURLcode code = perform(handle, whole, &transfer);
    curl.cleanup(handle);
    hide_progress();
    if (code == CURLE_OK && fflush(out) == 0)
        return true;
    if (ferror(out))
        report_errno("cannot store %s", name);
    else
        complain("cannot fetch %s: %s", shown_location(whole), explain(code, &transfer));
    return false;
}
