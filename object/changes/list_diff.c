#include "object/changes/list_diff.h"

enum {
    END_CHUNK = 256,
    FIRST_WINDOW = 4,
    LONG_RUN = 32, /* so many items in a row are not equal by chance, even among few different values */
    LARGEST_WINDOW = 1 << 16,
    SAMPLES = 1 << 10 /* beyond that window, only so many of the old list's runs are looked for */
};

typedef struct window_entry {
    uint64_t hash;
    size_t position; /* in the window, plus one */
} window_entry;

typedef struct span_search {
    const sheaf_allocator *allocator;
    const list_pair *pair;
    VECTOR(window_entry) window;
    span_vector *spans;
    size_t cost;   /* the items in those */
    size_t budget; /* a search with shifts gives up at this cost */
    bool ran_out_of_memory;
} span_search;

static size_t shorter_count(const list_span *rest)
{
    return MIN(rest->counts[OLD_SIDE], rest->counts[NEW_SIDE]);
}

static size_t old_end(const list_span *span)
{
    return span->starts[OLD_SIDE] + span->counts[OLD_SIDE];
}

static void advance(list_span *rest, size_t old_count, size_t new_count)
{
    rest->starts[OLD_SIDE] += old_count;
    rest->counts[OLD_SIDE] -= old_count;
    rest->starts[NEW_SIDE] += new_count;
    rest->counts[NEW_SIDE] -= new_count;
}

static void pass_equal_start(const list_pair *pair, list_span *rest)
{
    size_t equal = pair->equal_run(pair->context, rest->starts[OLD_SIDE], rest->starts[NEW_SIDE], shorter_count(rest));
    advance(rest, equal, equal);
}

static void drop_equal_end(const list_pair *pair, list_span *rest)
{
    for (size_t chunk = END_CHUNK; chunk > 0 && shorter_count(rest) > 0;) {
        size_t length = MIN(chunk, shorter_count(rest));
        size_t old_index = old_end(rest) - length;
        size_t new_index = rest->starts[NEW_SIDE] + rest->counts[NEW_SIDE] - length;
        if (pair->equal_run(pair->context, old_index, new_index, length) < length) {
            chunk = length / 2;
            continue;
        }
        rest->counts[OLD_SIDE] -= length;
        rest->counts[NEW_SIDE] -= length;
    }
}

/* Takes so many items from the start of `rest`. */
static void add_span(span_search *search, list_span *rest, size_t old_count, size_t new_count)
{
    span_vector *spans = search->spans;
    if (spans->count == 0 || old_end(&spans->items[spans->count - 1]) != rest->starts[OLD_SIDE]) {
        list_span empty = {.starts = {rest->starts[OLD_SIDE], rest->starts[NEW_SIDE]}};
        if (!VECTOR_PUSH(search->allocator, *spans, empty)) {
            search->ran_out_of_memory = true;
            return;
        }
    }
    spans->items[spans->count - 1].counts[OLD_SIDE] += old_count;
    spans->items[spans->count - 1].counts[NEW_SIDE] += new_count;
    search->cost += old_count + new_count;
    advance(rest, old_count, new_count);
}

/* Each item against the one in its place. */
static void compare_in_place(span_search *search, list_span rest)
{
    while (shorter_count(&rest) > 0 && !search->ran_out_of_memory) {
        add_span(search, &rest, 1, 1);
        pass_equal_start(search->pair, &rest);
    }
    if (rest.counts[OLD_SIDE] + rest.counts[NEW_SIDE] > 0)
        add_span(search, &rest, rest.counts[OLD_SIDE], rest.counts[NEW_SIDE]);
}

static window_entry *window_find(const span_search *search, uint64_t hash)
{
    size_t mask = search->window.count - 1, i = (size_t)hash & mask;
    while (search->window.items[i].position && search->window.items[i].hash != hash)
        i = (i + 1) & mask;
    return &search->window.items[i];
}

/* The hash of `length` items in a row, which slides along one side. */
typedef struct sliding_run {
    const list_pair *pair;
    int side;
    size_t length, next, taken;
    uint64_t hash, item_hashes[LONG_RUN];
} sliding_run;

static uint64_t rotate(uint64_t bits, size_t count)
{
    return bits << count | bits >> (64 - count);
}

static uint64_t slide(sliding_run *run)
{
    do {
        uint64_t *oldest = &run->item_hashes[run->taken++ & (run->length - 1)];
        uint64_t newest = run->pair->hash(run->pair->context, run->side, run->next++);
        run->hash = rotate(run->hash, 1) ^ rotate(*oldest, run->length) ^ newest;
        *oldest = newest;
    } while (run->taken < run->length);
    return run->hash;
}

/* With `count` runs of the old side, which start `stride` items apart. */
static bool fill_window(span_search *search, const list_span *rest, size_t length, size_t count, size_t stride)
{
    if (!VECTOR_RESERVE(search->allocator, search->window, 2 * count)) {
        search->ran_out_of_memory = true;
        return false;
    }
    search->window.count = 2 * count;
    memset(search->window.items, 0, search->window.count * sizeof(window_entry));
    sliding_run run;
    for (size_t i = 0; i < count * stride && i + length <= rest->counts[OLD_SIDE]; i += stride) {
        if (i == 0 || stride > 1)
            run = (sliding_run){search->pair, OLD_SIDE, length, .next = rest->starts[OLD_SIDE] + i};
        window_entry *entry = window_find(search, slide(&run));
        if (!entry->position)
            *entry = (window_entry){run.hash, i + 1};
    }
    return true;
}

/* Among the runs that start at the first `width` items of each side, the equal pair that is nearest the start. */
static bool find_nearest_runs(span_search *search, const list_span *rest, size_t length, size_t width,
                              size_t found[SIDES])
{
    bool is_sampled = width > LARGEST_WINDOW;
    if (!fill_window(search, rest, length, is_sampled ? SAMPLES : width,
                     is_sampled ? rest->counts[OLD_SIDE] / SAMPLES + 1 : 1))
        return false;
    sliding_run run = {search->pair, NEW_SIDE, length, .next = rest->starts[NEW_SIDE]};
    size_t distance = SIZE_MAX;
    for (size_t i = 0; i < MIN(width, distance) && i + length <= rest->counts[NEW_SIDE]; i++) {
        size_t position = window_find(search, slide(&run))->position;
        if (!position || position - 1 + i >= distance || position - 1 + i == 0)
            continue;
        distance = position - 1 + i;
        found[OLD_SIDE] = position - 1;
        found[NEW_SIDE] = i;
    }
    return distance != SIZE_MAX;
}

/* The start of `rest`, up to where `length` items in a row are equal again. The window doubles, so the search costs no
 * more than a few times the items that it passes over. */
static list_span unequal_start(span_search *search, list_span rest, size_t length)
{
    list_span start = rest;
    size_t longest = MAX(rest.counts[OLD_SIDE], rest.counts[NEW_SIDE]);
    if (length < LONG_RUN)
        longest = MIN(longest, LARGEST_WINDOW);
    for (size_t width = MAX(FIRST_WINDOW, length); shorter_count(&rest) >= length && !search->ran_out_of_memory;
         width = width < LARGEST_WINDOW ? 2 * width : longest)
        if (find_nearest_runs(search, &rest, length, width, start.counts) || width >= longest)
            break;
    return start;
}

static bool is_finished(const span_search *search, const list_span *rest)
{
    return rest->counts[OLD_SIDE] + rest->counts[NEW_SIDE] == 0 || search->cost >= search->budget ||
           search->ran_out_of_memory;
}

static void compare_by_items(span_search *search, list_span rest)
{
    drop_equal_end(search->pair, &rest);
    while (!is_finished(search, &rest)) {
        list_span unequal = unequal_start(search, rest, 1);
        add_span(search, &rest, unequal.counts[OLD_SIDE], unequal.counts[NEW_SIDE]);
        pass_equal_start(search->pair, &rest);
    }
}

/* Where values repeat, one equal pair does not tell that the lists are in step again. So long runs come first, and
 * single items count only between those. */
static void compare_with_shifts(span_search *search, list_span rest)
{
    while (!is_finished(search, &rest)) {
        list_span unequal = unequal_start(search, rest, LONG_RUN);
        compare_by_items(search, unequal);
        advance(&rest, unequal.counts[OLD_SIDE], unequal.counts[NEW_SIDE]);
        pass_equal_start(search->pair, &rest);
    }
    memory_free(search->allocator, search->window.items);
}

/* Lists of one length may have had values replaced, or items moved. The shorter answer counts. */
static bool compare_both_ways(span_search *in_place, list_span rest)
{
    compare_in_place(in_place, rest);
    if (!in_place->pair->hash || in_place->cost <= 2 || in_place->ran_out_of_memory)
        return !in_place->ran_out_of_memory;
    span_vector spans = {0};
    span_search shifted = {in_place->allocator, in_place->pair, .spans = &spans, .budget = in_place->cost};
    compare_with_shifts(&shifted, rest);
    if (shifted.cost < in_place->cost) {
        span_vector longer = *in_place->spans;
        *in_place->spans = spans;
        spans = longer;
    }
    memory_free(in_place->allocator, spans.items);
    return !shifted.ran_out_of_memory;
}

bool list_diff(const sheaf_allocator *allocator, const list_pair *pair, span_vector *spans)
{
    span_search search = {allocator, pair, .spans = spans, .budget = SIZE_MAX};
    list_span rest = {.counts = {pair->counts[OLD_SIDE], pair->counts[NEW_SIDE]}};
    pass_equal_start(pair, &rest);
    if (rest.counts[OLD_SIDE] == rest.counts[NEW_SIDE] || !pair->hash)
        return compare_both_ways(&search, rest);
    drop_equal_end(pair, &rest);
    compare_with_shifts(&search, rest);
    return !search.ran_out_of_memory;
}
