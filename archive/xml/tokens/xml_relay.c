/* The second thread writes tokens into a ring of batches, and the caller reads them from there. A token is a
 * token_header, and then:
 *
 *   for an opening tag or a DOCTYPE   a tag_names; each attribute with the bytes of its value
 *   for one with a text               its bytes */
#include "archive/xml/tokens/xml_relay.h"

#include "base/buffer.h"
#include "base/task_queue.h"

#include <pthread.h>

enum {
    BATCHES = 4,
    BATCH_SIZE = 192 << 10 /* a batch ends with the token that passes this */
};

typedef struct __attribute__((packed, may_alias)) token_header {
    uint32_t kind, size, line;
} token_header;

typedef struct __attribute__((packed, may_alias)) tag_names {
    const char *name, *space;
} tag_names;

typedef struct token_relay {
    task_queue tasks;
    const xml_source *source;
    token_sink out;
    const sheaf_allocator *allocator;

    pthread_mutex_t lock; /* for all that follows, but for a batch that one side has to itself */
    pthread_cond_t has_changed;
    buffer batches[BATCHES];
    size_t written, read; /* batches so far */
    bool is_finished;     /* no more will be written */
    bool is_refused;      /* `out` wants no more */
} token_relay;

/* ---- Writing ---- */

/* It lies on its thread's stack, so that the two threads share no cache line for each token. */
typedef struct token_writer {
    token_relay *relay;
    buffer batch;
} token_writer;

static size_t value_size(const xml_given_attribute *attribute)
{
    return (uintptr_t)attribute->end - (uintptr_t)attribute->value;
}

static size_t tag_size(const xml_token *token)
{
    size_t size = sizeof(tag_names);
    for (size_t i = 0; i < token->size; i++)
        size += sizeof(xml_given_attribute) + value_size(&token->attributes[i]);
    return size;
}

static void write_tag(char *next, const xml_token *token)
{
    *(tag_names *)next = (tag_names){token->name, token->space};
    next += sizeof(tag_names);
    for (size_t i = 0; i < token->size; i++) {
        const xml_given_attribute *attribute = &token->attributes[i];
        next = mempcpy(next, attribute, sizeof *attribute);
        next = mempcpy(next, attribute->value, value_size(attribute));
    }
}

static bool has_tag(uint32_t kind)
{
    return kind == TOKEN_OPEN || kind == TOKEN_DOCTYPE;
}

static bool has_text(uint32_t kind)
{
    return kind == TOKEN_TEXT || kind == TOKEN_MALFORMED || kind == TOKEN_TOO_LARGE;
}

/* Takes an empty batch in exchange. After the last it waits until all are read, since the tokens point to names
 * that the parser is about to free. */
static bool hand_over(token_writer *writer, bool is_last)
{
    token_relay *relay = writer->relay;
    pthread_mutex_lock(&relay->lock);
    buffer *place = &relay->batches[relay->written++ % BATCHES];
    buffer emptied = *place;
    *place = writer->batch;
    writer->batch = emptied;
    relay->is_finished = is_last;
    pthread_cond_signal(&relay->has_changed);
    while (relay->written - relay->read > (is_last ? 0 : BATCHES - 1))
        pthread_cond_wait(&relay->has_changed, &relay->lock);
    bool is_wanted = !relay->is_refused;
    pthread_mutex_unlock(&relay->lock);
    buffer_truncate(&writer->batch, 0);
    return is_wanted;
}

static bool fail_for_memory(token_relay *relay)
{
    sheaf_error *cause = NULL;
    fail_memory(&cause);
    task_queue_fail(&relay->tasks, cause);
    return false;
}

static bool write_token(void *context, const xml_token *token)
{
    token_writer *writer = context;
    if (token->kind == TOKEN_END)
        return hand_over(writer, true);
    size_t size = has_text(token->kind) ? token->size : 0;
    if (has_tag(token->kind))
        size = tag_size(token);
    char *room = buffer_extend(&writer->batch, sizeof(token_header) + size);
    if (!room)
        return fail_for_memory(writer->relay);
    *(token_header *)room = (token_header){token->kind, (uint32_t)token->size, token->line};
    if (has_tag(token->kind))
        write_tag(room + sizeof(token_header), token);
    else if (size > 0)
        memcpy(room + sizeof(token_header), token->text, size);
    return writer->batch.size < BATCH_SIZE || hand_over(writer, false);
}

/* ---- Reading ---- */

static const char *read_tag(const char *next, xml_token *token, xml_given_attribute *attributes)
{
    tag_names names = *(const tag_names *)next;
    next += sizeof names;
    token->name = names.name;
    token->space = names.space;
    token->attributes = attributes;
    for (xml_given_attribute *attribute = attributes; attribute < attributes + token->size; attribute++) {
        memcpy(attribute, next, sizeof *attribute);
        size_t size = value_size(attribute);
        attribute->value = next + sizeof *attribute;
        attribute->end = next = attribute->value + size;
    }
    return next;
}

static bool read_batch(buffer batch, token_sink out)
{
    xml_given_attribute attributes[XML_MAX_ATTRIBUTES];
    for (const char *next = buffer_text(&batch), *end = next + batch.size; next < end;) {
        token_header header = *(const token_header *)next;
        next += sizeof header;
        xml_token token = {(xml_token_kind)header.kind, header.line, header.size, .text = next};
        if (has_tag(header.kind))
            next = read_tag(next, &token, attributes);
        else if (has_text(header.kind))
            next += header.size;
        if (!out.take(out.context, &token))
            return false;
    }
    return true;
}

static void read_batches(token_relay *relay)
{
    pthread_mutex_lock(&relay->lock);
    while (relay->read < relay->written || !relay->is_finished) {
        if (relay->read == relay->written) {
            pthread_cond_wait(&relay->has_changed, &relay->lock);
            continue;
        }
        pthread_mutex_unlock(&relay->lock);
        bool is_refused = relay->is_refused || !read_batch(relay->batches[relay->read % BATCHES], relay->out);
        pthread_mutex_lock(&relay->lock);
        relay->is_refused = is_refused;
        relay->read++;
        pthread_cond_signal(&relay->has_changed);
    }
    pthread_mutex_unlock(&relay->lock);
    relay->out.take(relay->out.context, &(xml_token){.kind = TOKEN_END});
}

/* ---- The two threads ---- */

static void tokenize(token_relay *relay, token_sink out)
{
    sheaf_error *cause = NULL;
    xml_tokenize(relay->source, out, relay->allocator, &cause);
    task_queue_fail(&relay->tasks, cause);
}

static void work(task_queue *tasks, bool is_caller)
{
    token_relay *relay = (token_relay *)tasks;
    if (!is_caller) {
        token_writer writer = {relay, {.allocator = relay->allocator}};
        tokenize(relay, (token_sink){write_token, &writer});
        buffer_free(&writer.batch);
    } else if (tasks->is_helped) {
        read_batches(relay);
    } else {
        tokenize(relay, relay->out);
    }
}

bool xml_tokenize_ahead(const xml_source *source, token_sink out, const sheaf_allocator *allocator, sheaf_error **error)
{
    token_relay relay = {{.work = work},
                         source,
                         out,
                         allocator,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .has_changed = PTHREAD_COND_INITIALIZER};
    for (size_t i = 0; i < BATCHES; i++)
        relay.batches[i].allocator = allocator;
    bool ok = task_queue_run(&relay.tasks, true, error);
    for (size_t i = 0; i < BATCHES; i++)
        buffer_free(&relay.batches[i]);
    pthread_cond_destroy(&relay.has_changed);
    pthread_mutex_destroy(&relay.lock);
    return ok;
}
