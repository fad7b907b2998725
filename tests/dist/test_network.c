/* Installing from an nginx that each test starts on the loopback address. */
#include "tests/dist/publisher.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define INSTALL "sheaf install -M mine --trust author.pub "
#define PACKED "repo/Ignition-2.0.0.sheafmod"

static pid_t server;
static const char *site, *secure_site; /* the addresses of the test's folder */

/* While the socket is open nobody else is given its port, but nginx may listen there. */
static int reserve_port(struct sockaddr_in *address)
{
    *address = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof *address;
    int holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_true(setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
                bind(holder, (struct sockaddr *)address, size) == 0 &&
                getsockname(holder, (struct sockaddr *)address, &size) == 0);
    return holder;
}

/* nginx writes its process number once it listens. */
static void await_server(void)
{
    while (access("nginx.pid", F_OK) != 0) {
        if (waitpid(server, NULL, WNOHANG) != 0)
            fail_at(__FILE__, __LINE__, "nginx did not start: %s", run("cat errors").output);
        usleep(5000);
    }
}

/* authority.pem vouches for the server, and stranger.pem for nobody. */
static int build_site(void **state)
{
    if (build_publisher(state) != 0)
        return -1;
    const char *request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
    expect(0,
           "cd original && for name in authority stranger; do %s -subj /CN=$name -keyout $name.key -out $name.pem || "
           "exit; done",
           request);
    expect(0,
           "cd original && %s -subj /CN=server -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE "
           "-CA authority.pem -CAkey authority.key -keyout server.key -out server.pem",
           request);
    unsetenv("CURL_CA_BUNDLE");
    unsetenv("SSL_CERT_FILE");
    unsetenv("SSL_CERT_DIR");
    return 0;
}

static int start_server(void **state)
{
    if (enter_workshop(state) != 0)
        return -1;
    struct sockaddr_in address;
    int holder = reserve_port(&address), port = ntohs(address.sin_port);
    int secure_holder = reserve_port(&address), secure_port = ntohs(address.sin_port);
    const char *here = format("%s/copy", getenv("HOME"));
    site = format("http://127.0.0.1:%d", port);
    secure_site = format("https://127.0.0.1:%d", secure_port);
    write_text("nginx.conf",
               format("daemon off; master_process off; pid nginx.pid; events {}\n"
                      "http { log_format plain $request_uri; access_log requests plain;\n"
                      "  log_format encoding $sent_http_content_encoding;\n"
                      "  client_body_temp_path spool; proxy_temp_path spool; fastcgi_temp_path spool;\n"
                      "  uwsgi_temp_path spool; scgi_temp_path spool;\n"
                      "  server { listen 127.0.0.1:%d; root .;\n"
                      "    listen 127.0.0.1:%d ssl; ssl_certificate server.pem; ssl_certificate_key server.key;\n"
                      "    location /busy/ { return 503; }\n"
                      "    location /loop/ { return 302 $uri; }\n"
                      "    location /portal/ { return 302 /login.html?token=secret; }\n"
                      "    location ~ ^/half/.*sheafmod { return 302 /login.html; }\n"
                      "    location /half/ { alias repo/; }\n"
                      "    location /anchor/ { return 302 '/login.html#token=sesame'; }\n"
                      "    location /gzip/ { alias repo/; gzip on; gzip_types *; access_log encodings encoding; }\n"
                      "    location /stored/ { alias repo/; gzip_static always; }\n"
                      "    location ~ ^/moved/(.*) { return 302 /repo/$1; }\n"
                      "    location ~ ^/plain/(.*) { return 302 %s/private/$1; }\n"
                      "    location ~ ^/secure/(.*) { return 302 %s/private/$1; }\n"
                      "    location /token/ { alias repo/; if ($args != key=sesame/) { return 403; } }\n"
                      "    location ~ ^/local/(.*) { return 302 file://%s/repo/$1; }\n"
                      "    location ~ ^/slow/(.*sheafmod) { alias repo/$1; limit_rate 1000; }\n"
                      "    location /slow/ { alias repo/; }\n"
                      "    location /private/ { alias repo/; auth_basic modules; auth_basic_user_file users; } } }\n",
                      port, secure_port, site, secure_site, here));
    setenv("no_proxy", "*", 1);
    server = fork();
    if (server == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setenv("PATH", format("%s:/usr/sbin", getenv("PATH")), 1);
        execlp("nginx", "nginx", "-p", here, "-c", "nginx.conf", "-e", "errors", NULL);
        _exit(127);
    }
    await_server();
    return close(holder) != 0 || close(secure_holder) != 0;
}

static int stop_server(void **state)
{
    (void)state;
    return kill(server, SIGKILL) != 0 || waitpid(server, NULL, 0) != server;
}

#define SERVER_TEST(function) cmocka_unit_test_setup_teardown(function, start_server, stop_server)

static void assert_refused(int status, const char *arguments, const char *words)
{
    const char *output = expect(status, INSTALL "--repo %s/%s", site, arguments);
    assert_contains(output, words);
    assert_contains(output, "Nothing was installed.");
    assert_string_equal(names_in("mine"), "");
}

static void alter_one_byte(const char *path)
{
    size_t size;
    char *bytes = (char *)read_file(path, &size);
    bytes[size / 2] ^= 1;
    write_file(path, bytes, size);
}

static const char application[] = "#include <sheaf/sheaf.h>\n" SOURCE(
    SHEAF_MODULE(Notes, .version = "1.0.0", .vendor = "example.org");
    int main(int argc, char **argv)
    {
        sheaf_error *error = NULL;
        sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE, .app = "notes"}, &error);
        sheaf_doc *doc = argc > 2 ? sheaf_doc_new(runtime, &error) : sheaf_doc_open(runtime, argv[1], NULL, 0, &error);
        if (argc > 2) {
            sheaf_doc_set_root(doc, sheaf_new(doc, argv[2], &error));
            sheaf_doc_save(doc, argv[1], 0, &error);
        }
        int status = error != NULL;
        puts(error ? sheaf_error_message(error) : sheaf_class_name(sheaf_class_of(sheaf_doc_root(doc))));
        sheaf_error_free(error);
        sheaf_doc_close(doc);
        sheaf_runtime_unref(runtime);
        return status;
    }
);

TEST(from_a_missing_module_to_an_open_document)
{
    build_program("bin/notes", application);
    expect(0, "sheaf new Gauge && sheaf build Gauge -o built");
    expect(0, "sheaf keygen --no-password me && sheaf pack built/Gauge.module -o public && "
              "sheaf sign public/Gauge-*.sheafmod --key me.key && sheaf index public");
    expect(0, "SHEAF_MODULE_PATH=$PWD/built bin/notes first.note GaugeItem && mkdir ada bob");

    const char *install = format("sheaf install --app notes --for first.note --repo %s/public --trust me.pub", site);
    assert_contains(expect(1, "HOME=$PWD/ada bin/notes first.note"), "Install Gauge ");
    assert_contains(expect(0, "HOME=$PWD/ada %s", install), "ada/.local/share/notes/modules/Gauge-");
    assert_string_equal(expect(0, "HOME=$PWD/ada bin/notes first.note"), "GaugeItem\n");

    alter_one_byte(expect(0, "printf %%s public/Gauge-*.sheafmod"));
    assert_contains(expect(3, "HOME=$PWD/bob %s", install), "was altered or damaged");
    assert_string_equal(expect(0, "find bob -type f"), "");
    assert_contains(expect(1, "HOME=$PWD/bob bin/notes first.note"), "Install Gauge ");
}

TEST(only_what_is_missing_is_fetched)
{
    expect(0, "mkdir mine && cp modules/Units.so modules/FuelSystem.so mine");
    assert_lacks(expect(0, "TERM=xterm " INSTALL "--repo %s/repo/ --for v8.engine", site), "\r");
    expect(0, "sheaf search --repo %s/repo Piston", site);
    assert_contains(read_file("requests", NULL), "/repo/index.json\n/" PACKED "\n");
    assert_string_equal(expect(0, "grep -c sheafmod requests"), "1\n");
    assert_no_module_ran();
}

TEST(an_address_in_a_document_is_only_shown)
{
    expect(0, "sheaf dump v8.engine | sed 's|https://example.org/fuel|%s/bait|' >bait.engine", site);
    assert_contains(expect(1, INSTALL "--for bait.engine"), format("%s/bait", site));
    expect(0, INSTALL "--for bait.engine --repo %s/repo", site);
    assert_lacks(read_file("requests", NULL), "bait");
}

TEST(a_server_gives_only_what_a_trusted_key_signed)
{
    assert_contains(expect(1, "sheaf install -M mine --repo %s/repo Units", site), "--trust KEY");
    expect(0, "sheaf pack --replace modules/Ignition.module -o repo && sheaf index repo");
    assert_refused(1, "repo --for v8.engine", "it is not signed");
    expect(0, "sheaf keygen -W other && sheaf sign -k other.key " PACKED " && sheaf index repo");
    assert_refused(1, "repo --for v8.engine", "which is not trusted");
    expect(0, "mkdir -p home/.config/sheaf/trusted && cp *.pub home/.config/sheaf/trusted");
    expect(0, "HOME=$PWD/home sheaf install -M mine --repo %s/repo --for v8.engine", site);
}

/* Makes the index vouch for whatever the file now is. */
static void correct_index(void)
{
    expect(0,
           "jq \"(.modules[] | select(.module == \\\"Ignition\\\")) += {size: $(stat -c %%s " PACKED "), "
           "blake2b: \\\"$(b2sum <" PACKED " | cut -c -128)\\\"}\" repo/index.json >next && mv next repo/index.json");
}

TEST(a_false_index_gains_nothing)
{
    expect(0, "mkdir resources && echo >resources/icon.txt && zip -q " PACKED " resources/icon.txt");
    correct_index();
    assert_refused(1, "repo Ignition", "resources/icon.txt differs");
    expect(0, "cp repo/Cosworth* " PACKED);
    correct_index();
    assert_refused(1, "repo Ignition",
                   "holds cosworth.example/Cosworth 2.1.0, and the index promised example.org/Ignition");
    expect(0, "sed -i 's/\"1.1.0\"/\"9.0.0\"/' repo/index.json");
    assert_refused(1, "repo Units", "holds example.org/Units 1.1.0, and the index promised example.org/Units 9.0.0");
    expect(0, "sed -i 's|\"Units-|\"../Units-|' repo/index.json");
    assert_refused(3, "repo Units", "a plain file name");
    write_text("repo/index.json", "<html>");
    assert_refused(3, "repo Units", "a web page");
    write_text("repo/index.json", "{");
    assert_refused(3, "repo Units", "it is damaged, or is no index");
}

TEST(short_long_and_absent_downloads_install_nothing)
{
    expect(0, "truncate -s 999 " PACKED);
    assert_refused(3, "repo --for v8.engine", "cut short, after 999 of");
    expect(0, "truncate -s 50M " PACKED);
    assert_refused(3, "repo --for v8.engine", "it is larger than the");
    expect(0, "rm " PACKED);
    assert_refused(3, "repo --for v8.engine", "404");
    expect(0, "truncate -s 65M repo/index.json");
    assert_refused(3, "repo --for v8.engine", "it is larger than the");
}

static const char *install_slowly_and(int status, const char *action)
{
    return expect(status,
                  INSTALL "--repo %s/slow FuelSystem & until test -e mine/.sheaf-staging/1/Fuel*.sheafmod; "
                          "do kill -0 $! || exit; sleep 0.02; done; %s; wait $!",
                  site, action);
}

TEST(an_interrupted_download_installs_nothing)
{
    assert_contains(install_slowly_and(3, "kill $!"), "the command was interrupted");
    assert_string_equal(names_in("mine"), "");
    install_slowly_and(128 + SIGKILL, "kill -KILL $!");
    assert_json(0, "sheaf list -M mine --json", "[.modules[].path | select(. != \"\")]", "[]");
    expect(0, INSTALL "--repo %s/repo Units && sheaf uninstall -M mine Units", site);
    assert_string_equal(names_in("mine"), "");
    assert_contains(install_slowly_and(3, format("kill -KILL %d", server)), "cannot fetch");
    assert_string_equal(names_in("mine"), "");
}

TEST(a_terminal_shows_progress)
{
    assert_contains(expect(0, "TERM=xterm script -qec '" INSTALL "--repo %s/slow Units' /dev/null", site),
                    "\rFetching Units-1.1.0.sheafmod [");
}

TEST(only_the_web_is_followed)
{
    assert_refused(3, "local Units", "only http and https");
    assert_contains(expect(3, INSTALL "--repo file://$PWD/repo Units"), "only http and https");
    expect(0, INSTALL "--repo %s/moved Units", site);
}

TEST(a_password_is_used_and_not_shown)
{
    write_text("users", "ada:{PLAIN}sesame\n");
    const char *server_name = site + sizeof "http://" - 1;
    assert_lacks(expect(3, INSTALL "--repo http://ada:barley@%s/private Units", server_name), "barley");
    assert_lacks(expect(0, "sheaf search --json --repo http://ada:sesame@%s/private", server_name), "sesame");
    write_text("home/.netrc", "machine 127.0.0.1 login ada password sesame\n");
    expect(0, "HOME=$PWD/home " INSTALL "--repo %s/private Units", site);
}

TEST(no_spelling_of_a_secret_is_shown)
{
    write_text("login.html", "<html>");
    const char *server_name = site + sizeof "http://" - 1;
    static const struct {
        const char *variables, *before, *after, *words;
    } cases[] = {
        {"", "http://ada:sesame/sesame@", "/repo", "%2F"},
        {"", "http://ada:sesame?sesame@", "/repo", "%3F"},
        {"", "http://ada:sesame#sesame@", "/repo", "%23"},
        {"", "ada:sesame@", "/repo", "begin its address with https://"},
        {"", "http://ada:sesame@", "/ada@example.org", "/ada@example.org/index.json: the server has no such file"},
        {"", "http://", "/token?key=sesame2", "forbids"},
        {"", "http://", "/anchor", "leads to"},
        {"no_proxy= NO_PROXY= http_proxy=htp://ada:sesame@127.0.0.1", "http://", "/repo", "the proxy's address"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *said = expect(3, "%s " INSTALL "--json -r '%s%s%s' Units", cases[i].variables, cases[i].before,
                                  server_name, cases[i].after);
        assert_contains(said, cases[i].words);
        assert_lacks(said, "sesame");
    }
    assert_lacks(expect(0, "sheaf search --json -r '%s/token/?key=sesame/'", site), "sesame");
    expect(0, INSTALL "-r '%s/token?key=sesame/' Units", site);
}

TEST(a_redirect_takes_no_password_to_another_origin)
{
    write_text("users", "ada:{PLAIN}sesame\n");
    write_text("home/.netrc", "machine 127.0.0.1 login ada password sesame\n");
    const char *search = "sheaf search --cacert authority.pem";
    assert_contains(expect(3, "HOME=$PWD/home %s -r %s/plain", search, secure_site), "from https to plain http");
    expect(0, "HOME=$PWD/home %s -r %s/secure", search, secure_site);
    assert_string_equal(expect(0, "head -2 requests"), "/plain/index.json\n/secure/index.json\n");
    assert_contains(expect(3, "%s -r http://ada:sesame@%s/secure", search, site + sizeof "http://" - 1), "HTTP 401");
}

TEST(an_index_cannot_steer_the_terminal)
{
    expect(0, "jq '.modules[] |= reduce (\"title\", \"file\", \"vendor\", \"version\") as $member "
              "(.; .[$member] += \"-\\u001b[2J\\u009b\")' repo/index.json >next && mv next repo/index.json");
    static const char *const commands[] = {"sheaf search", "sheaf search --json", INSTALL "Units", INSTALL "Units@9"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const char *said = run("%s -r %s/repo -r repo", commands[i], site).output;
        assert_contains(said, "[2J");
        assert_null(strpbrk(said, "\033\233"));
    }
}

TEST(https_needs_an_authority_that_vouches_for_the_server)
{
    const char *install = format(INSTALL "--repo %s/repo Units", secure_site);
    const char *said = expect(3, "%s", install);
    assert_contains(said, "no authority that is trusted here");
    assert_contains(said, "--cacert FILE");
    assert_lacks(said, "--repo names");
    assert_contains(expect(3, "%s --cacert stranger.pem", install), "no authority that is trusted here");
    assert_contains(expect(3, "%s --cacert absent.pem", install), "the certificate authorities cannot be read");
    assert_contains(
        expect(3, INSTALL "--cacert authority.pem --repo https://localhost%s/repo Units", strrchr(secure_site, ':')),
        "is for another name");
    assert_contains(expect(3, INSTALL "--repo https%s/repo Units", site + strlen("http")), "speaks https");
    assert_string_equal(names_in("mine"), "");
    expect(0, "%s --cacert authority.pem && cmp modules/Units.so mine/*/Units.so", install);
    expect(0, "sheaf update -M mine --repo %s/repo --cacert authority.pem", secure_site);
}

TEST(an_authority_is_named_as_for_curl)
{
    expect(0, "mkdir authorities && cp authority.pem authorities && openssl rehash authorities");
    static const struct {
        int status;
        const char *variables, *options;
    } cases[] = {
        {0, "", "--capath authorities"},
        {0, "CURL_CA_BUNDLE=authority.pem", ""},
        {0, "SSL_CERT_FILE=authority.pem", ""},
        {0, "SSL_CERT_DIR=authorities", ""},
        {0, "CURL_CA_BUNDLE= SSL_CERT_FILE=authority.pem", ""},
        {3, "CURL_CA_BUNDLE=stranger.pem SSL_CERT_FILE=authority.pem", ""},
        {3, "CURL_CA_BUNDLE=authority.pem", "--cacert stranger.pem"},
        {0, "CURL_CA_BUNDLE=stranger.pem", "--cacert authority.pem"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect(cases[i].status, "%s sheaf search %s --repo %s/repo", cases[i].variables, cases[i].options, secure_site);
}

TEST(compressed_answers_are_decoded_within_the_limits)
{
    expect(0, INSTALL "--repo %s/gzip Units && cmp modules/Units.so mine/*/Units.so && rm -r mine/*", site);
    expect(0, "sheaf search --repo %s/repo", site); /* by now, the requests before it are logged */
    assert_string_equal(read_file("encodings", NULL), "gzip\ngzip\n");
    expect(0, "gzip -k repo/index.json && head -c 1M /dev/zero | gzip >" PACKED ".gz");
    assert_refused(3, "stored Ignition", "it is larger than the");
    expect(0, "cp " PACKED " " PACKED ".gz");
    assert_refused(3, "stored Ignition", "cannot be decompressed");
    expect(0, "head -c 65M /dev/zero | gzip -1 >repo/index.json.gz");
    assert_refused(3, "stored Ignition", "it is larger than the 67108864 bytes");
}

TEST(each_failure_of_a_server_is_told_by_its_cause)
{
    write_text("login.html", "\n<!DOCTYPE html><form></form>");
    write_text("users", "ada:{PLAIN}sesame\n");
    expect(0, "rm " PACKED " && echo >>repo/Cosworth-2.1.0.sheafmod && truncate -s -1 repo/Fuel*");
    static const struct {
        const char *arguments, *cause, *advice;
    } cases[] = {
        {"private Units", "wants a password", "~/.netrc"},
        {"busy Units", "busy or out of order (HTTP 503)", "Try again later"},
        {"loop Units", "redirects in a loop", "ask whoever runs it"},
        {"portal Units", "/login.html: the server sent a web page", "log in"},
        {"half Units", "/login.html: the server sent a web page", "log in"},
        {"repo Ignition", "no such file (HTTP 404)", "is stale"},
        {"repo Cosworth", "it is larger than", "is stale"},
        {"repo FuelSystem", "cut short", "is stale"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *said = expect(3, INSTALL "--repo %s/%s", site, cases[i].arguments);
        assert_contains(said, cases[i].cause);
        assert_contains(said, cases[i].advice);
        assert_lacks(said, "--repo names");
    }
    assert_refused(3, "elsewhere Units", "--repo names the folder that holds index.json");
}

TEST(a_dead_repository_among_several_is_passed_over)
{
    struct sockaddr_in address;
    int holder = reserve_port(&address); /* where nothing listens */
    const char *dead = format("-r http://127.0.0.1:%d -r %s/busy -r absent", ntohs(address.sin_port), site);
    assert_contains(expect(3, INSTALL "%s Units", dead), "does not answer");
    assert_contains(expect(0, INSTALL "%s -r %s/repo --for v8.engine", dead, site), "going on without absent");
    assert_json(0, format("sheaf search --json %s -r %s/repo Units", dead, site), "[.modules, .unavailable | length]",
                "[1,3]");
    assert_contains(expect(3, INSTALL "%s -r %s/repo Horns", dead, site), "no repository that could be read has");
    close(holder);

    expect(0, "cp -r repo mirror && rm repo/Cosworth*");
    assert_contains(expect(0, INSTALL "-r %s/repo -r %s/mirror Cosworth", site, site),
                    "mirror/Cosworth-2.1.0.sheafmod instead");
    expect(0, "cmp modules/Cosworth.so mine/*/Cosworth.so");
}

TEST(other_commands_do_without_libcurl)
{
    assert_lacks(expect(0, "LD_DEBUG=files sheaf check -M modules v8.engine"), "libcurl");
    assert_contains(expect(0, "LD_DEBUG=files sheaf search --repo %s/repo", site), "libcurl");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(from_a_missing_module_to_an_open_document),
        SERVER_TEST(only_what_is_missing_is_fetched),
        SERVER_TEST(an_address_in_a_document_is_only_shown),
        SERVER_TEST(a_server_gives_only_what_a_trusted_key_signed),
        SERVER_TEST(a_false_index_gains_nothing),
        SERVER_TEST(short_long_and_absent_downloads_install_nothing),
        SERVER_TEST(an_interrupted_download_installs_nothing),
        SERVER_TEST(a_terminal_shows_progress),
        SERVER_TEST(only_the_web_is_followed),
        SERVER_TEST(a_password_is_used_and_not_shown),
        SERVER_TEST(no_spelling_of_a_secret_is_shown),
        SERVER_TEST(a_redirect_takes_no_password_to_another_origin),
        SERVER_TEST(an_index_cannot_steer_the_terminal),
        SERVER_TEST(https_needs_an_authority_that_vouches_for_the_server),
        SERVER_TEST(an_authority_is_named_as_for_curl),
        SERVER_TEST(compressed_answers_are_decoded_within_the_limits),
        SERVER_TEST(each_failure_of_a_server_is_told_by_its_cause),
        SERVER_TEST(a_dead_repository_among_several_is_passed_over),
        SERVER_TEST(other_commands_do_without_libcurl),
    };
    return cmocka_run_group_tests(tests, build_site, leave_scratch);
}
