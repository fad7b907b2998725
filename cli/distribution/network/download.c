/* libcurl brings some thirty libraries with it, which would slow the start of every command, so it is loaded when
 * the first download begins. */
#include "config.h"

#include "cli/distribution/network/download.h"

#include "cli/allocation.h"
#include "cli/distribution/network/address.h"
#include "cli/output/print.h"

#define CURL_DISABLE_TYPECHECK
#define CURL_DISABLE_DEPRECATION /* of CURLOPT_PROTOCOLS, whose successor came only with libcurl 7.85 */
#include <curl/curl.h>
#include <dlfcn.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define CURL_LIBRARY "libcurl.so.4"

enum {
    MOST_REDIRECTS = 10,
    PATIENCE_SECONDS = 30,
    START_SIZE = 256,
    ENCODING_ALLOWANCE = 4096 /* for the framing of a small file that was compressed */
};

static struct {
    __typeof__(curl_easy_init) *init;
    __typeof__(curl_easy_escape) *escape;
    __typeof__(curl_easy_setopt) *setopt;
    __typeof__(curl_easy_perform) *perform;
    __typeof__(curl_easy_getinfo) *getinfo;
    __typeof__(curl_easy_strerror) *strerror;
    __typeof__(curl_easy_cleanup) *cleanup;
    __typeof__(curl_free) *free;
} curl;

static volatile sig_atomic_t interrupted;

typedef struct file_transfer {
    const certificate_authorities *authorities;
    FILE *out;
    const char *label;
    uint64_t size, limit; /* what has come so far, and what may */
    bool is_too_large;
    char start[START_SIZE];      /* the first bytes, as a text */
    char words[CURL_ERROR_SIZE]; /* libcurl's, after a failure */
    long http_status;
    const char *last_address; /* if it was redirected; otherwise NULL */
} file_transfer;

typedef struct download_failure {
    const char *cause;
    const char *advice; /* or NULL */
} download_failure;

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

certificate_authorities named_authorities(const command_invocation *invocation)
{
    certificate_authorities given = {option_value(invocation, "cacert"), option_value(invocation, "capath")};
    if (given.file || given.folder)
        return given;
    if (variable("CURL_CA_BUNDLE"))
        return (certificate_authorities){.file = variable("CURL_CA_BUNDLE")};
    return (certificate_authorities){variable("SSL_CERT_FILE"), variable("SSL_CERT_DIR")};
}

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

/* On failure, dlerror says why. */
static bool find_curl_functions(void)
{
    void *library = dlopen(CURL_LIBRARY, RTLD_LAZY);
    if (!library)
        return false;
    const struct {
        void *pointer;
        const char *symbol;
    } functions[] = {{&curl.init, "curl_easy_init"},       {&curl.escape, "curl_easy_escape"},
                     {&curl.setopt, "curl_easy_setopt"},   {&curl.perform, "curl_easy_perform"},
                     {&curl.getinfo, "curl_easy_getinfo"}, {&curl.strerror, "curl_easy_strerror"},
                     {&curl.cleanup, "curl_easy_cleanup"}, {&curl.free, "curl_free"}};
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
    if (transfer->size < START_SIZE - 1)
        memcpy(transfer->start + transfer->size, bytes, MIN(count, START_SIZE - 1 - transfer->size));
    transfer->size += count;
    transfer->is_too_large |= transfer->size > transfer->limit;
    if (transfer->is_too_large)
        return 0; /* which ends the transfer */
    return fwrite(bytes, one, count, transfer->out);
}

static int tell_progress(void *context, curl_off_t total, curl_off_t done, curl_off_t upload, curl_off_t uploaded)
{
    (void)upload, (void)uploaded;
    file_transfer *transfer = context;
    if (total > 0)
        show_progress((void *)transfer->label, (double)done / (double)total);
    /* `done` counts compressed bytes, which could go on for ever and amount to nothing. */
    transfer->is_too_large |= (uint64_t)done > 2 * transfer->limit + ENCODING_ALLOWANCE;
    return interrupted || transfer->is_too_large;
}

static bool has_scheme(const char *address, const char *scheme)
{
    return strncasecmp(address, scheme, strlen(scheme)) == 0 && address[strlen(scheme)] == ':';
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
    curl.setopt(handle, CURLOPT_ACCEPT_ENCODING, ""); /* all that this libcurl can decode */
    if (transfer->authorities->file)
        curl.setopt(handle, CURLOPT_CAINFO, transfer->authorities->file);
    if (transfer->authorities->folder)
        curl.setopt(handle, CURLOPT_CAPATH, transfer->authorities->folder);
    /* This holds for redirects too. One from https to http would send a password from ~/.netrc in the clear. */
    long protocols = has_scheme(address, "https") ? CURLPROTO_HTTPS : CURLPROTO_HTTP | CURLPROTO_HTTPS;
    CURLcode code = curl.setopt(handle, CURLOPT_PROTOCOLS, protocols);
    if (code != CURLE_OK)
        return code;
    code = curl.setopt(handle, CURLOPT_URL, address);
    if (code != CURLE_OK)
        return code;
    return curl.perform(handle);
}

static void note_answer(CURL *handle, file_transfer *transfer)
{
    long redirects = 0;
    const char *last = NULL;
    curl.getinfo(handle, CURLINFO_RESPONSE_CODE, &transfer->http_status);
    curl.getinfo(handle, CURLINFO_REDIRECT_COUNT, &redirects);
    curl.getinfo(handle, CURLINFO_EFFECTIVE_URL, &last);
    if (redirects > 0 && last)
        transfer->last_address = shown_location(last);
}

/* ---- Why a download failed ---- */

/* Neither an index nor a packed module begins with a tag. The type that a server states is often wrong. */
static bool is_web_page(const file_transfer *transfer)
{
    return transfer->start[strspn(transfer->start, "\xef\xbb\xbf \t\r\n")] == '<';
}

static bool is_absent(const file_transfer *transfer)
{
    return transfer->http_status == 404 || transfer->http_status == 410;
}

static download_failure explain_status(const file_transfer *transfer)
{
    long status = transfer->http_status;
    if (is_absent(transfer))
        return (download_failure){.cause = format("the server has no such file (HTTP %ld)", status)};
    if (status == 401)
        return (download_failure){"the server wants a password, and got none that it accepts (HTTP 401)",
                                  "Put your name and password in ~/.netrc, or in the address as NAME:PASSWORD@SERVER."};
    if (status == 403)
        return (download_failure){"the server forbids it (HTTP 403)",
                                  "Check the address, and that your name and password give access to it."};
    if (status == 407)
        return (download_failure){"the proxy wants a password (HTTP 407)",
                                  "Put it in http_proxy or https_proxy, as NAME:PASSWORD@PROXY."};
    if (status == 408 || status == 429 || status >= 500)
        return (download_failure){format("the server is busy or out of order (HTTP %ld)", status), "Try again later."};
    return (download_failure){.cause = format("the server answered with HTTP %ld", status)};
}

/* libcurl has one code for all of these. */
static download_failure explain_certificate(const char *words)
{
    if (strstr(words, "expired") || strstr(words, "not yet valid"))
        return (download_failure){format("the server's certificate is not valid at this date (%s)", words),
                                  "Check this machine's clock. If that is right, the server needs a new certificate."};
    if (strstr(words, "subject name"))
        return (download_failure){format("the server's certificate is for another name (%s)", words),
                                  "Call the server by the name that its certificate has."};
    return (download_failure){
        format("no authority that is trusted here vouches for the server's certificate (%s)", words),
        "Name a private certificate authority with --cacert FILE, or in CURL_CA_BUNDLE."};
}

static download_failure explain_code(CURLcode code, const file_transfer *transfer)
{
    const char *words = transfer->words[0] ? transfer->words : curl.strerror(code);
    if (strstr(words, "Unsupported proxy")) /* which go on with its password */
        return (download_failure){"the proxy's address is of no use to libcurl",
                                  "Check https_proxy, http_proxy and all_proxy."};
    switch (code) {
    case CURLE_ABORTED_BY_CALLBACK:
        return (download_failure){.cause = "the command was interrupted"};
    case CURLE_UNSUPPORTED_PROTOCOL:
        if (transfer->last_address && has_scheme(transfer->last_address, "http"))
            return (download_failure){"a redirect from https to plain http is not followed",
                                      "Ask whoever runs the server, or name that http address with --repo."};
        return (download_failure){.cause = "only http and https addresses are followed"};
    case CURLE_URL_MALFORMAT:
        return (download_failure){"the address is not well formed",
                                  "In a password, write / ? # @ and a space as %2F %3F %23 %40 and %20."};
    case CURLE_SSL_CONNECT_ERROR:
        return (download_failure){format("no secure connection could be made (%s)", words),
                                  "Check that the server speaks https at that port."};
    case CURLE_HTTP_RETURNED_ERROR:
        return explain_status(transfer);
    case CURLE_PEER_FAILED_VERIFICATION:
        return explain_certificate(words);
    case CURLE_SSL_CACERT_BADFILE:
        return (download_failure){
            format("the certificate authorities cannot be read (%s)", words),
            "--cacert, CURL_CA_BUNDLE and SSL_CERT_FILE name a file of certificates in the PEM format."};
    case CURLE_TOO_MANY_REDIRECTS:
        return (download_failure){format("the server redirects in a loop, or more than %d times", MOST_REDIRECTS),
                                  "It may want a login in a browser, or be set up wrongly: ask whoever runs it."};
    case CURLE_BAD_CONTENT_ENCODING:
        return (download_failure){.cause = format("the server's answer cannot be decompressed (%s)", words)};
    case CURLE_PARTIAL_FILE:
        return (download_failure){format("the download was cut short (%s)", words), "Try again."};
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_OPERATION_TIMEDOUT:
        return (download_failure){format("the server does not answer (%s)", words),
                                  "Check the address and the network, or try again later."};
    default:
        return (download_failure){.cause = words};
    }
}

static download_failure explain(CURLcode code, const file_transfer *transfer)
{
    if (is_web_page(transfer))
        return (download_failure){"the server sent a web page in its place",
                                  "Look at it in a browser: the server or this network may want you to log in. Sheaf "
                                  "can give a password from ~/.netrc, but cannot fill in a form."};
    if (transfer->is_too_large)
        return (download_failure){
            .cause = format("it is larger than the %" PRIu64 " bytes that it may have", transfer->limit)};
    return explain_code(code, transfer);
}

static void complain_of_transfer(const char *title, CURLcode code, const file_transfer *transfer)
{
    download_failure failure = explain(code, transfer);
    complain("cannot fetch %s%s: %s", title,
             transfer->last_address ? format(", which leads to %s", transfer->last_address) : "", failure.cause);
    if (failure.advice)
        advise("%s", failure.advice);
}

download_result download(const certificate_authorities *authorities, const char *address, const char *name,
                         uint64_t limit, FILE *out)
{
    if (!load_curl())
        return DOWNLOAD_FAILED;
    CURL *handle = check_allocation(curl.init());
    char *escaped = check_allocation(curl.escape(handle, name, 0));
    const char *whole = address_below(address, escaped), *title = format("%s/%s", shown_location(address), escaped);
    curl.free(escaped);
    file_transfer transfer = {authorities, out, format("Fetching %s", name), .limit = limit};
    CURLcode code = perform(handle, whole, &transfer);
    note_answer(handle, &transfer);
    curl.cleanup(handle);
    hide_progress();
    if (code == CURLE_OK && !is_web_page(&transfer) && fflush(out) == 0)
        return DOWNLOAD_DONE;
    if (ferror(out))
        report_errno("cannot store %s", name);
    else
        complain_of_transfer(title, code, &transfer);
    if (transfer.is_too_large && !is_web_page(&transfer))
        return DOWNLOAD_TOO_LARGE;
    return is_absent(&transfer) ? DOWNLOAD_ABSENT : DOWNLOAD_FAILED;
}
