/* Writes the documents of format-2/ into the current folder, given the path of format-2-source.xml. */
#include "tests/golden/studio.h"

#include <stdio.h>
#include <stdlib.h>

static sheaf_error *error;

static void require(bool ok)
{
    if (ok)
        return;
    fprintf(stderr, "%s\n", error ? sheaf_error_message(error) : "failed");
    exit(1);
}

static void set_item(void *object, const char *list, size_t index, sheaf_value value)
{
    char path[64];
    snprintf(path, sizeof path, "%s[%zu]", list, index);
    require(sheaf_set(object, path, value, &error));
}

static void add_samples(void *root, size_t count)
{
    require(sheaf_set_count(root, "samples", count, &error));
    for (size_t i = 0; i < count; i++)
        set_item(root, "samples", i, sheaf_uint(i % 251));
}

static void add_words(void *root)
{
    static const char *const words[] = {"do", "re", "", NULL, "mi"};
    require(sheaf_set_count(root, "words", STUDIO_WORDS, &error));
    for (size_t i = 0; i < STUDIO_WORDS; i++)
        set_item(root, "words", i, sheaf_string(words[i % 5]));
}

/* From memory the document has no folder, so the paths of its links are saved as they are. */
static sheaf_doc *open_text(sheaf_runtime *runtime, FILE *text)
{
    static char bytes[1 << 23];
    rewind(text);
    size_t size = fread(bytes, 1, sizeof bytes, text);
    require(size < sizeof bytes && fclose(text) == 0);
    sheaf_doc *doc = sheaf_doc_open_memory(runtime, bytes, size, NULL, SHEAF_OPEN_NO_MODULES, &error);
    require(doc);
    return doc;
}

static void make_studio(sheaf_runtime *runtime, const char *source)
{
    FILE *text = fopen(source, "r");
    require(text);
    sheaf_doc *doc = open_text(runtime, text);
    add_words(sheaf_doc_root(doc));
    add_samples(sheaf_doc_root(doc), STUDIO_SAMPLES);
    require(sheaf_doc_save(doc, "default.zip", SHEAF_SAVE_ZIP, &error));
    require(sheaf_doc_save(doc, "smallest.zip", SHEAF_SAVE_ZIP | SHEAF_SAVE_SMALLEST, &error));
    require(sheaf_doc_save(doc, "stored.zip", SHEAF_SAVE_ZIP | SHEAF_SAVE_UNCOMPRESSED, &error));
    require(sheaf_doc_save(doc, "folder", SHEAF_SAVE_FOLDER | SHEAF_SAVE_UNCOMPRESSED, &error));
    require(sheaf_doc_save(doc, "text.xml", SHEAF_SAVE_TEXT | SHEAF_SAVE_SORTED, &error));
    require(sheaf_doc_save(doc, "text-folder", SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER | SHEAF_SAVE_SORTED, &error));
    sheaf_doc_close(doc);
}

static void print_crowd(FILE *text)
{
    const char *module = "<module name='Crowds' vendor='example.org' version='1.0.0'/>";
    fprintf(text, "<sheaf format='2' root='1'>\n");
    fprintf(text, "<shape label='Hall'><class name='Hall' version='1'>%s\n", module);
    fprintf(text, "<field name='samples' type='uint8' list='true'/><field name='poster' type='ref'/>\n");
    for (int i = 0; i < CROWD_FIELDS; i++)
        fprintf(text, "<field name='door%d' type='int16' title='Door %d'/>\n", i, i);
    fprintf(text, "</class></shape>\n<object id='1' shape='Hall'><samples/><poster>null</poster>\n");
    for (int i = 0; i < CROWD_FIELDS; i++)
        fprintf(text, "<door%d>%d</door%d>\n", i, -i, i);
    fprintf(text, "</object>\n<shape label='Guest'><class name='Guest' version='1'>%s\n", module);
    fprintf(text, "<field name='row' type='uint16'/></class></shape>\n");
    for (int id = 2; id < CROWD_OBJECTS; id++)
        fprintf(text, "<object id='%d' shape='Guest'><row>%d</row></object>\n", id, (id - 2) / CROWD_ROW);
    fprintf(text, "</sheaf>\n");
}

static void make_crowd(sheaf_runtime *runtime)
{
    FILE *text = tmpfile();
    require(text);
    print_crowd(text);
    sheaf_doc *doc = open_text(runtime, text);
    add_samples(sheaf_doc_root(doc), CROWD_SAMPLES);
    static uint8_t bytes[CROWD_ATTACHED];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = i % 251;
    sheaf_attachment *poster = sheaf_attach_memory(doc, "poster", bytes, sizeof bytes, &error);
    require(poster && sheaf_set(sheaf_doc_root(doc), "poster", sheaf_ref(poster), &error));
    require(sheaf_doc_save(doc, "crowd.zip", SHEAF_SAVE_ZIP | SHEAF_SAVE_SMALLEST | SHEAF_SAVE_UNREACHABLE, &error));
    sheaf_doc_close(doc);
}

int main(int argc, char **argv)
{
    require(argc == 2);
    sheaf_runtime *runtime = sheaf_runtime_new(NULL, &error);
    require(runtime);
    make_studio(runtime, argv[1]);
    make_crowd(runtime);
    sheaf_runtime_unref(runtime);
    return 0;
}
