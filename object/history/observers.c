#include "base/error.h"
#include "loader/crash_mark.h"
#include "object/history/history_state.h"

static void close_gaps(sheaf_history *history)
{
    size_t kept = 0;
    EACH (observer, history->observers)
        if (observer->tell)
            history->observers.items[kept++] = *observer;
    history->observers.count = kept;
}

bool sheaf_history_observe(sheaf_history *history, sheaf_observer_fn *observer, void *context, sheaf_error **error)
{
    if (!VECTOR_PUSH(doc_allocator(history->doc), history->observers, (history_observer){observer, context}))
        return fail_memory(error);
    return true;
}

void sheaf_history_unobserve(sheaf_history *history, sheaf_observer_fn *observer, void *context)
{
    EACH (each, history->observers) {
        if (each->tell == observer && each->context == context) {
            each->tell = NULL;
            break;
        }
    }
    if (!history->doc->is_observed)
        close_gaps(history);
}

void observers_tell(sheaf_history *history, sheaf_event event, const changed_fields *changed)
{
    event.changed = changed->items;
    event.count = changed->count;
    bool has_moved_in_time = event.kind == SHEAF_EVENT_UNDO || event.kind == SHEAF_EVENT_REDO;
    if (event.count == 0 && !event.has_new_root && !event.has_ended_undo && !has_moved_in_time)
        return;
    history->doc->is_observed = true;
    crash_mark no_hooks_fault = {0};
    crash_mark_begin(&no_hooks_fault);
    /* By index, since an observer may add another. That one hears of the next event. */
    for (size_t i = 0, count = history->observers.count; i < count; i++) {
        history_observer observer = history->observers.items[i];
        if (observer.tell)
            observer.tell(observer.context, history, &event);
    }
    crash_mark_end(&no_hooks_fault);
    history->doc->is_observed = false;
    close_gaps(history);
}
