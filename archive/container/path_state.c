#include "archive/container/path_state.h"

#include "base/file.h"

#include <assert.h>
#include <string.h>

path_state *path_state_new(const sheaf_allocator *allocator, const char *path)
{
    size_t path_size = strlen(path) + 1;
    path_state *state = memory_new(allocator, sizeof *state + path_size, 1);
    if (!state)
        return NULL;
    state->save_lock = (pthread_mutex_t)PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    state->known_since = stamp_clock();
    state->attachments.arena.allocator = *allocator;
    memcpy(state->path, path, path_size);
    return state;
}

void path_state_free(const sheaf_allocator *allocator, path_state *state)
{
    if (!state)
        return;
    assert(!state->being_saved);
    entries_free(&state->attachments);
    blob_unref(state->opened_file);
    pthread_mutex_destroy(&state->save_lock);
    memory_free(allocator, state);
}

bool path_state_begin_save(path_state *state)
{
    if (pthread_mutex_lock(&state->save_lock) != 0)
        return false;
    assert(!state->being_saved);
    assert(state->known == (state->file_form != 0));
    state->being_saved = true;
    return true;
}

void path_state_end_save(path_state *state)
{
    assert(state->being_saved);
    state->being_saved = false;
    pthread_mutex_unlock(&state->save_lock);
}
