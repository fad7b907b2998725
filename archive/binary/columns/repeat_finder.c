#include "archive/binary/columns/repeat_finder.h"

#include "base/hash_map.h"

#include <string.h>

enum {
    STRINGS_AHEAD = 48,

    /* The search ends after so many strings, if none was a repeat and they were short. */
    TRIAL_STRINGS = 128,
    TRIAL_BYTES = TRIAL_STRINGS * 64
};

/* Its tables hold rows, counted from 1. */
typedef struct repeat_finder {
    const char *const *texts;
    int64_t *numbers;
    size_t mask;
    uint16_t by_value[2 * RUN_LENGTH];
    uint16_t by_address[2 * RUN_LENGTH]; /* a cache, which spares reading a shared string again */
} repeat_finder;

static int64_t number_by_value(repeat_finder *finder, size_t row)
{
    const char *text = finder->texts[row];
    size_t size = strlen(text) + 1, place = hash_bytes(0, text, size) & finder->mask;
    for (; finder->by_value[place]; place = (place + 1) & finder->mask) {
        size_t earlier = finder->by_value[place];
        if (finder->numbers[earlier - 1] == (int64_t)size && memcmp(finder->texts[earlier - 1], text, size) == 0)
            return -(int64_t)earlier;
    }
    finder->by_value[place] = (uint16_t)(row + 1);
    return (int64_t)size;
}

static int64_t number_of(repeat_finder *finder, size_t row)
{
    const char *text = finder->texts[row];
    uint16_t *cached = &finder->by_address[(uint64_t)(uintptr_t)text * 0x9E3779B97F4A7C15U >> 48 & finder->mask];
    size_t earlier = *cached;
    if (earlier && finder->texts[earlier - 1] == text)
        return finder->numbers[earlier - 1] < 0 ? finder->numbers[earlier - 1] : -(int64_t)earlier;
    *cached = (uint16_t)(row + 1);
    return number_by_value(finder, row);
}

/* Gives the number of rows that it has done. */
static size_t search(repeat_finder *finder, size_t count, uint64_t *nominal_size)
{
    size_t spelt = 0;
    bool has_repeats = false;
    for (size_t row = 0; row < count; row++) {
        prefetch_short(finder->texts[MIN(row + STRINGS_AHEAD, count - 1)]);
        int64_t number = finder->texts[row] ? number_of(finder, row) : 0;
        finder->numbers[row] = number;
        *nominal_size += (uint64_t)(number < 0 ? finder->numbers[-number - 1] : number);
        has_repeats |= number < 0;
        spelt += number > 0;
        if (spelt == TRIAL_STRINGS && !has_repeats && *nominal_size < TRIAL_BYTES)
            return row + 1;
    }
    return count;
}

uint64_t number_strings(const char *const *texts, size_t count, int64_t *numbers)
{
    /* Member by member, since a short column needs only a little of the tables. */
    repeat_finder finder;
    size_t size = 2;
    while (size < 2 * count)
        size *= 2;
    finder.texts = texts;
    finder.numbers = numbers;
    finder.mask = size - 1;
    memset(finder.by_value, 0, size * sizeof *finder.by_value);
    memset(finder.by_address, 0, size * sizeof *finder.by_address);
    uint64_t nominal_size = 0;
    for (size_t row = search(&finder, count, &nominal_size); row < count; row++) {
        prefetch_short(texts[MIN(row + STRINGS_AHEAD, count - 1)]);
        numbers[row] = texts[row] ? (int64_t)strlen(texts[row]) + 1 : 0;
        nominal_size += (uint64_t)numbers[row];
    }
    return nominal_size;
}
