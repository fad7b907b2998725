/* Zips as other tools read them, and as other tools write them. */
#include "tests/container/fixture.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <unzip.h>

enum {
    MOST_HELD = 1 << 20 /* a larger entry has a data descriptor */
};

static void assert_refused(const char *path, sheaf_code code, const char *words)
{
    sheaf_error *error = NULL;
    assert_fails(try_open(path, &error), code, words);
}

/* minizip tells of a wrong CRC when an entry is closed after its last byte. */
static void assert_minizip_accepts(const char *path)
{
    static char room[1 << 16];
    unzFile zip = unzOpen64(path);
    unz_global_info64 whole = {0};
    assert_true(zip && unzGetGlobalInfo64(zip, &whole) == UNZ_OK);
    for (uint64_t i = 0; i < whole.number_entry; i++) {
        unz_file_info64 info;
        assert_int_equal(i == 0 ? unzGoToFirstFile(zip) : unzGoToNextFile(zip), UNZ_OK);
        assert_int_equal(unzGetCurrentFileInfo64(zip, &info, NULL, 0, NULL, 0, NULL, 0), UNZ_OK);
        assert_int_equal(unzOpenCurrentFile(zip), UNZ_OK);
        uint64_t size = 0;
        for (int got; (got = unzReadCurrentFile(zip, room, sizeof room)) > 0;)
            size += (uint64_t)got;
        assert_int_equal(size, info.uncompressed_size);
        assert_int_equal(unzCloseCurrentFile(zip), UNZ_OK);
    }
    unzClose(zip);
}

static void assert_tools_accept(const char *path)
{
    assert_minizip_accepts(path);
    must_run("z=%s; unzip -tq $z && 7z t $z && cat $z | bsdtar -xOf - >/dev/null", path);
    assert_string_equal(python(format("print(zipfile.ZipFile('%s').testzip())", path)), "None\n");
}

TEST(other_tools_accept_a_container)
{
    sheaf_doc *doc = album_new("tools", LARGE);
    album_add(doc, "smörgåsbord 写真.png", "", 0);
    must_save(doc, "a.zip", 0);
    sheaf_doc_close(doc);
    assert_tools_accept("a.zip");
    must_run("jar t <a.zip");
    assert_memory_equal(read_file("a.zip", NULL) + 30, "mimetypeapplication/vnd.sheaf+zipPK", 35);
    assert_string_equal(python("for i in zipfile.ZipFile('a.zip').infolist():\n"
                               "    assert (i.external_attr >> 16, i.flag_bits) == (0o100644, 0x800)\n"
                               "    assert (i.compress_type, i.date_time) == (0, (1980, 1, 1, 0, 0, 0))\n"
                               "    sys.stdout.buffer.write(i.filename.encode() + b'|')"),
                        "mimetype|manifest.xml|objects.bin|attachments/2-cover.png|attachments/3-notes.txt|"
                        "attachments/4-smörgåsbord 写真.png|");
}

TEST(a_file_a_stream_and_a_second_save_have_the_same_bytes)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = album_new("same", MOST_HELD + 1);
    album_add(doc, "held", noise(2, MOST_HELD), MOST_HELD);
    assert_true(SHEAF_RESIZE(doc, album_of(doc)->ratings, MOST_HELD / 4));
    memcpy(album_of(doc)->ratings.items, noise(1, 2 * MOST_HELD), 2 * MOST_HELD);
    must_save(doc, "file.zip", 0);
    size_t size;
    char *bytes = sheaf_doc_save_memory(doc, &size, 0, &error);
    assert_ok(bytes);
    write_file("stream.zip", bytes, size);
    sheaf_doc *again = sheaf_doc_open_memory(sheaf_doc_runtime(doc), bytes, size, "Album", 0, &error);
    assert_ok(again);
    free(bytes);
    must_save(again, "again.zip", 0);
    must_run("cmp file.zip stream.zip && cmp file.zip again.zip");
    assert_tools_accept("stream.zip");
    assert_string_equal(python("print([i.flag_bits & 8 for i in zipfile.ZipFile('file.zip').infolist()])"),
                        "[0, 0, 8, 8, 0, 0]\n");
    sheaf_doc_close(again);
    sheaf_doc_close(doc);
}

TEST(a_large_manifest_is_deflated_unless_asked)
{
    sheaf_error *error = NULL;
    const char *source = "SHEAF_MODULE(Wide, .version = \"1.0.0\", .vendor = \"example.org\");"
                         "typedef struct Wide { double field[1]; ";
    const char *fields = "} Wide; SHEAF_CLASS(Wide);";
    for (int i = 0; i < 1000; i++) {
        source = format("%s double a_field_numbered_%d;", source, i);
        fields = format("%s SHEAF_FIELD(Wide, a_field_numbered_%d);", fields, i);
    }
    build_module("modules/Wide.so", format("%s%s", source, fields));
    sheaf_doc *doc = album_new("wide", 1);
    sheaf_runtime *runtime = sheaf_doc_runtime(doc);
    assert_ok(sheaf_runtime_add_path(runtime, "modules", &error));
    sheaf_doc_set_root(doc, sheaf_new(doc, "Wide", &error));
    must_save(doc, "small.zip", 0);
    must_save(doc, "plain.zip", SHEAF_SAVE_UNCOMPRESSED);
    assert_string_equal(python("for p in 'small.zip', 'plain.zip':\n"
                               "    print([i.compress_type for i in zipfile.ZipFile(p).infolist()])"),
                        "[0, 8, 0]\n[0, 0, 0]\n");
    assert_tools_accept("small.zip");
    sheaf_doc *again = sheaf_doc_open(runtime, "small.zip", "Wide", 0, &error);
    assert_ok(again);
    sheaf_doc_close(again);
    sheaf_doc_close(doc);
}

#define PYTHON_REZIP(name, options)                                                                                  \
    "python3 -c 'import zipfile; a = zipfile.ZipFile(\"clean.zip\"); b = zipfile.ZipFile(\"again.zip\", \"w\", 8)\n" \
    "for n in a.namelist()[::-1]:\n  f = b.open(" name ", \"w\"" options                                             \
    "); f.write(a.read(n)); f.close()\nb.close()'"

TEST(a_container_zipped_again_saves_as_the_clean_one)
{
    static const char *const ways[] = {
        "cd doc && zip -qr ../again.zip .",
        "cd doc && zip -qr -0 -fz ../again.zip .",
        "cd doc && zip -qr - . | cat >../again.zip",
        "cd doc && zip -qr ../again.zip . -x mimetype",
        "cd doc && zip -qr ../again.zip objects.bin attachments manifest.xml mimetype",
        "zip -qr again.zip doc",
        "zip -qr again.zip \"$PWD/doc\"",
        "mkdir -p __MACOSX/doc && echo x >__MACOSX/doc/._mimetype && zip -qr again.zip doc __MACOSX",
        "touch desktop.ini Thumbs.db ._doc .DS_Store && zip -qr again.zip desktop.ini doc Thumbs.db ._doc .DS_Store",
        "mkdir up && cp -r doc up && touch up/._doc up/desktop.ini && zip -qr again.zip up",
        "zip -q -s 1m -r again.zip doc",
        "cp clean.zip again.zip && echo 'a comment' | zip -qz again.zip",
        "7z a -mx9 again.zip doc",
        "bsdtar -C doc --format zip -cf - . | cat >again.zip",
        "bsdtar -C doc --format zip --options zip64 -cf again.zip .",
        "jar cMf again.zip -C doc .",
        "python3 -m zipfile -c again.zip doc",
        PYTHON_REZIP("(\"doc/\" + n).replace(\"/\", chr(92))", ""),
        PYTHON_REZIP("n", ", force_zip64=True"),
        "python3 -c 'import zipfile; zipfile.ZIP64_LIMIT = 1; zipfile.main([\"-c\", \"again.zip\", \"doc\"])'",
    };
    uint64_t hash = save_album("clean.zip", 0, "rezipped", LARGE);
    must_run("unzip -q clean.zip -d doc");
    assert_int_equal(digest_of("doc"), hash);
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        must_run("rm -f again.zip && %s", ways[i]);
        sheaf_doc *doc = must_open("again.zip");
        assert_int_equal(digest(doc), hash);
        must_save(doc, "again.zip", 0);
        sheaf_doc_close(doc);
        must_run("cmp clean.zip again.zip");
    }
}

/* rezip() gives the entries as Python zips them after `mark`, and takes the result apart. end() makes an end record. */
#define PYTHON_PARTS                                                                                         \
    "import io\n"                                                                                            \
    "def rezip(mark=b''):\n"                                                                                 \
    "    out = io.BytesIO(); out.write(mark); a = zipfile.ZipFile('clean.zip')\n"                            \
    "    with zipfile.ZipFile(out, 'w') as b:\n"                                                             \
    "        for n in a.namelist(): b.writestr(n, a.read(n))\n"                                              \
    "    z = out.getvalue(); count, size, at = struct.unpack('<HII', z[-12:-2])\n"                           \
    "    return z[:at], z[at:-22], count\n"                                                                  \
    "def end(count, size, at): return struct.pack('<4s4xHHIIH', b'PK\\5\\6', count, count, size, at, 0)\n"   \
    "def end64(count, size, at, where, disks):\n"                                                            \
    "    return (struct.pack('<4sQHH8x4Q', b'PK\\6\\6', 44, 45, 45, count, count, size, at) +\n"             \
    "            struct.pack('<4s4xQI', b'PK\\6\\7', where, disks) + end(0xFFFF, 0xFFFFFFFF, 0xFFFFFFFF))\n" \
    "e, d, n = rezip(); signature = b'PK\\5\\5\\3\\0abc'\n"

TEST(every_usual_start_and_end_is_read)
{
    static const char *const ways[] = {
        "z = e + d + end64(n, len(d), len(e), len(e + d), 0)", /* as OneDrive writes it */
        "e, d, n = rezip(b'PK00'); z = e + d + end(n, len(d), len(e))",
        "z = b'PK00' + e + d + end(n, len(d), len(e))",
        "z = b'PK00' + e + d + end64(n, len(d), len(e), len(e + d), 1)",
        "z = b'PK\\7\\10' + e + d + end(n, len(d), len(e))",
        "z = e + d + signature + end(n, len(d), len(e))",
        "z = e + d + signature + end(n, len(d + signature), len(e))",
        "z = e + d + signature + end64(n, len(d), len(e), len(e + d + signature), 1)",
    };
    uint64_t hash = save_album("clean.zip", 0, "ends", LARGE);
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        python(format(PYTHON_PARTS "%s\nopen('again.zip', 'wb').write(z)", ways[i]));
        assert_int_equal(digest_of("again.zip"), hash);
    }
}

/* Names go into the zip as they are, without the flag for UTF-8. */
#define PYTHON_RAW_NAMES                                       \
    "class Raw(zipfile.ZipInfo):\n"                            \
    "    def _encodeFilenameFlags(self): return self.raw, 0\n" \
    "def add(z, raw, data):\n"                                 \
    "    i = Raw('x'); i.raw = raw; i.create_system = 0; z.writestr(i, data)\n"

TEST(a_backslash_that_is_half_of_a_character_stays_in_its_name)
{
    /* The last has a character of one byte before it. */
    static const char *const words[] = {"'表'.encode('cp932')", "'乗'.encode('gbk')", "'功'.encode('big5')",
                                        "'ｱ表'.encode('cp932')"};
    /* The wrapping folder, and what parts a name. */
    static const char *const spellings[][2] = {
        {"b''", "b'/'"}, {"w + b'/'", "b'/'"}, {"w + b'\\\\'", "b'\\\\'"}, {"'é\\\\'.encode('cp437')", "b'\\\\'"}};
    uint64_t hash = save_album("clean.zip", 0, "halves", 100);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        const char *start = format("w = %s; assert w[-1] == 92; others = [w, w + b'.d/' + w + b'.txt']\n", words[i]);
        for (size_t k = 0; k < sizeof spellings / sizeof *spellings; k++) {
            python(format("%s" PYTHON_RAW_NAMES "a = zipfile.ZipFile('clean.zip')\n"
                          "files = {n.encode().replace(b'cover', w): a.read(n) for n in a.namelist()}\n"
                          "with zipfile.ZipFile('doc.zip', 'w') as z:\n"
                          "    for n, data in [*files.items(), *zip(others, others)]:\n"
                          "        add(z, %s + n.replace(b'/', %s), data)",
                          start, spellings[k][0], spellings[k][1]));
            sheaf_doc *doc = must_open("doc.zip");
            assert_int_equal(digest(doc), hash);
            sheaf_doc_close(doc);
            EACH_FORM(form)
            {
                doc = must_open(form == SHEAF_SAVE_ZIP ? "doc.zip" : "copy");
                must_save(doc, "copy", form);
                must_save(doc, "saved.zip", SHEAF_SAVE_ZIP);
                sheaf_doc_close(doc);
            }
            python(format("%sz = zipfile.ZipFile('saved.zip'); assert sum(not i.is_dir() for i in z.infolist()) == 7\n"
                          "for n in others: assert z.read(n.decode('cp437')) == n",
                          start));
            must_run("rm -r copy saved.zip");
        }
    }
}

TEST(a_zipped_text_folder_opens_and_stays_a_zip)
{
    uint64_t hash = save_album("doc", TEXT_FOLDER, "text", LARGE);
    must_run("zip -qr doc.zip doc");
    sheaf_doc *doc = must_open("doc.zip");
    must_save(doc, "doc.zip", 0);
    sheaf_doc_close(doc);
    assert_contains(must_run("unzip -Z1 doc.zip"), "objects.bin");
    assert_int_equal(digest_of("doc.zip"), hash);
}

TEST(a_document_comes_through_a_pipe)
{
    uint64_t hash = save_album("doc.zip", 0, "piped", 100);
    size_t size;
    const char *bytes = read_file("doc.zip", &size);
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], bytes, size), size);
    close(ends[1]);
    assert_int_equal(digest_of(format("/dev/fd/%d", ends[0])), hash);
    close(ends[0]);
}

TEST(other_kinds_of_file_are_told_from_damaged_ones)
{
    save_album("doc", SHEAF_SAVE_FOLDER, "kinds", LARGE);
    must_run("zip -qr -P secret locked.zip doc && 7z a -psecret -mem=AES256 aes.zip doc && 7z a seven.7z doc &&"
             "7z a -mm=bzip2 bzip2.zip doc && mkdir -p other/word && echo '<w/>' >other/word/document.xml &&"
             "echo x >other/types && zip -qr other.zip other && echo hello >words && : >empty && mkfifo pipe &&"
             "cp -r doc odf && printf application/vnd.oasis.opendocument.text >odf/mimetype && zip -qr odf.zip odf");
    python("zipfile.ZipFile('none.zip', 'w').close()");
    assert_refused("locked.zip", SHEAF_ERROR_ENCRYPTED, "password");
    assert_refused("aes.zip", SHEAF_ERROR_ENCRYPTED, "password");
    assert_refused("bzip2.zip", SHEAF_ERROR_FOREIGN, "method 12");
    assert_refused("seven.7z", SHEAF_ERROR_FOREIGN, "neither a zip nor XML");
    assert_refused("words", SHEAF_ERROR_FOREIGN, "words: the file is not a Sheaf document");
    assert_refused("other.zip", SHEAF_ERROR_FOREIGN, "a zip of something else");
    assert_refused("none.zip", SHEAF_ERROR_FOREIGN, "a zip of something else");
    assert_refused("other", SHEAF_ERROR_FOREIGN, "a folder of something else");
    assert_refused("odf.zip", SHEAF_ERROR_FOREIGN, "mimetype");
    assert_refused("odf", SHEAF_ERROR_FOREIGN, "mimetype");
    assert_refused("empty", SHEAF_ERROR_DAMAGED, "empty");
    assert_refused("pipe", SHEAF_ERROR_DAMAGED, "empty");
    assert_refused("absent", SHEAF_ERROR_SYSTEM, "No such file");
    must_run("zip -qr lacking.zip doc -x doc/objects.bin && zip -qr bare.zip doc -x '*.png'");
    assert_refused("lacking.zip", SHEAF_ERROR_DAMAGED, "lacks objects.bin");
    assert_refused("bare.zip", SHEAF_ERROR_DAMAGED, "no file attachments/2-cover.png");
    must_run("echo '<a/>' >doc/document.xml");
    assert_refused("doc", SHEAF_ERROR_DAMAGED, "keep one form");
}

TEST(unsound_names_are_refused)
{
    static const char *const cases[][2] = {
        {"add('objects.bin')", "two entries named objects.bin"},
        {"add('a'); add('./a')", "two entries named a"},
        {"add('../x')", "leads outside"},
        {"add('a/../../x')", "leads outside"},
        {"add('..' + chr(92) + 'x')", "leads outside"},
        {"add('/x')", "leads outside"},
        {"add('link', 0o120777); add('link/x')", "lies below link"},
        {"add('link/x'); add('link', 0o120777)", "two entries named link"},
        {"add('document.xml/x')", "keep one form"},
        {"add('a' + chr(0) + 'b')", "no proper name"},
    };
    save_album("doc.zip", 0, "names", 1);
    const char *script = "import shutil\n"
                         "def add(name, mode=0o100644):\n"
                         "    i = zipfile.ZipInfo(); i.filename = name; i.external_attr = mode << 16\n"
                         "    z.writestr(i, '..')\n";
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        script = format("%sz = zipfile.ZipFile(shutil.copy('doc.zip', '%zu'), 'a'); %s; z.close()\n", script, i,
                        cases[i][0]);
    python(format("%sz = zipfile.ZipFile(shutil.copy('doc.zip', 'deep'), 'a'); add('a/' * 30000 + 'x'); z.close()",
                  script));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(format("%zu", i), SHEAF_ERROR_DAMAGED, cases[i][1]);
    assert_refused("deep", SHEAF_ERROR_LIMIT, "too deep");
}

static void assert_over_limit(const char *path, sheaf_limits limits, const char *words)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = album_runtime((sheaf_options){.limits = limits});
    assert_fails(sheaf_doc_open(runtime, path, NULL, 0, &error), SHEAF_ERROR_LIMIT, words);
    sheaf_runtime_unref(runtime);
    sheaf_doc_close(must_open(path));
}

TEST(entries_that_share_their_bytes_are_refused)
{
    save_album("doc.zip", 0, "overlap", LARGE);
    python("import copy\n"
           "with zipfile.ZipFile('doc.zip', 'a') as z:\n"
           "    z.writestr('x', '')\n"
           "    for n in 'abc':\n"
           "        i = copy.copy(z.getinfo('attachments/2-cover.png')); i.filename = n; z.filelist.append(i)");
    assert_refused("doc.zip", SHEAF_ERROR_DAMAGED, "overlap");
}

TEST(limits_hold)
{
    save_album("doc", SHEAF_SAVE_FOLDER, "limits", 1);
    must_run("head -c 2000000 /dev/zero >doc/zeros && zip -qr doc.zip doc");
    assert_over_limit("doc.zip", (sheaf_limits){.inflated = 1000000}, "sheaf_limits.inflated");
    assert_over_limit("doc.zip", (sheaf_limits){.entries = 4}, "sheaf_limits.entries");
    assert_over_limit("doc", (sheaf_limits){.entries = 1}, "sheaf_limits.entries");
}

/* Prints how many entries have a zip64 field, and whether the end has zip64 records. */
static const char *zip64_use(const char *path)
{
    return python(format("f = open('%s', 'rb'); z = zipfile.ZipFile(f); f.seek(-42, 2); locator = f.read(4)\n"
                         "print(sum(i.extra[:2] == bytes([1, 0]) for i in z.infolist()), locator == b'PK\\6\\7')",
                         path));
}

TEST(a_zip_holds_100000_entries_and_is_zip64_only_from_65535)
{
    static const size_t counts[] = {65534, 65535, 100000};
    sheaf_doc *doc = album_new("many", 1);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        for (size_t count = 3 + album_of(doc)->pictures.count; count < counts[i]; count++)
            album_add(doc, "", &count, sizeof count);
        must_save(doc, "doc.zip", 0);
        assert_string_equal(zip64_use("doc.zip"), i == 0 ? "0 False\n" : "0 True\n");
        assert_contains(must_run("unzip -Zt doc.zip"), format("%zu files", counts[i]));
    }
    assert_int_equal(digest_of("doc.zip"), digest(doc));
    assert_tools_accept("doc.zip");
    sheaf_doc_close(doc);
}

static uint64_t digest_bytes(sheaf_runtime *runtime, const char *bytes, size_t size, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_open_memory(runtime, bytes, size, "Album", 0, error);
    uint64_t hash = doc ? try_digest(doc, error) : 0;
    sheaf_doc_close(doc);
    return hash;
}

TEST(a_cut_container_is_damaged_even_if_it_holds_a_whole_one)
{
    sheaf_error *error = NULL;
    size_t size;
    save_album("inner", SHEAF_SAVE_FOLDER, "inner", 1);
    must_run("zip -qr -fz inner64.zip inner && zip -qr inner.zip inner");
    sheaf_doc *doc = album_new("outer", 1);
    for (int i = 0; i < 2; i++) {
        const char *inner = read_file(i ? "inner64.zip" : "inner.zip", &size);
        album_add(doc, "inner.zip", inner, size);
    }
    must_save(doc, "outer.zip", 0);
    assert_int_equal(digest_of("outer.zip"), digest(doc));
    const char *bytes = read_file("outer.zip", &size);
    for (size_t cut = 0; cut < size; cut++)
        assert_fails(digest_bytes(sheaf_doc_runtime(doc), bytes, cut, &error), SHEAF_ERROR_DAMAGED, "damaged");
    sheaf_doc_close(doc);
}

static void flip_every_bit(const char *path)
{
    size_t size;
    char *bytes = (char *)read_file(path, &size);
    uint64_t hash = digest_of(path);
    sheaf_runtime *runtime = album_runtime((sheaf_options){0});
    size_t refused = 0;
    for (size_t bit = 0; bit < size * 8; bit++) {
        sheaf_error *error = NULL;
        ((uint8_t *)bytes)[bit / 8] ^= 1U << bit % 8;
        uint64_t found = digest_bytes(runtime, bytes, size, &error);
        if (found ? found != hash : !error)
            fail_msg("bit %zu of byte %zu of %s gives other values", bit % 8, bit / 8, path);
        refused += !found;
        sheaf_error_free(error);
        ((uint8_t *)bytes)[bit / 8] ^= 1U << bit % 8;
    }
    assert_true(refused > size * 4);
    sheaf_runtime_unref(runtime);
}

TEST(a_changed_bit_gives_the_same_document_or_an_error)
{
    save_album("doc.zip", 0, "bits", 20);
    flip_every_bit("doc.zip");
    must_run("unzip -q doc.zip -d doc && cd doc && zip -qrXD -fz ../deflated.zip .");
    flip_every_bit("deflated.zip");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(other_tools_accept_a_container),
        SCRATCH_TEST(a_file_a_stream_and_a_second_save_have_the_same_bytes),
        SCRATCH_TEST(a_large_manifest_is_deflated_unless_asked),
        SCRATCH_TEST(a_container_zipped_again_saves_as_the_clean_one),
        SCRATCH_TEST(every_usual_start_and_end_is_read),
        SCRATCH_TEST(a_backslash_that_is_half_of_a_character_stays_in_its_name),
        SCRATCH_TEST(a_zipped_text_folder_opens_and_stays_a_zip),
        SCRATCH_TEST(a_document_comes_through_a_pipe),
        SCRATCH_TEST(other_kinds_of_file_are_told_from_damaged_ones),
        SCRATCH_TEST(unsound_names_are_refused),
        SCRATCH_TEST(entries_that_share_their_bytes_are_refused),
        SCRATCH_TEST(limits_hold),
        SCRATCH_TEST(a_zip_holds_100000_entries_and_is_zip64_only_from_65535),
        SCRATCH_TEST(a_cut_container_is_damaged_even_if_it_holds_a_whole_one),
        SCRATCH_TEST(a_changed_bit_gives_the_same_document_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
