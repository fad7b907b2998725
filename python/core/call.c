#include "call.h"

#include "describe.h"
#include "package.h"

/* Each call that runs without the GIL is a reader. So a child of fork never finds the library half way. */
static pthread_rwlock_t long_calls = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
static uint64_t this_process = 1; /* one more in each child */

void calls_pause(void)
{
    pthread_rwlock_wrlock(&long_calls);
}

void calls_resume(void)
{
    pthread_rwlock_unlock(&long_calls);
}

void calls_resume_in_child(void)
{
    long_calls = (pthread_rwlock_t)PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
    this_process++;
}

static void lock(py_document *document)
{
    /* A lock from before a fork may belong to a thread that the child does not have. */
    if (document->lock_process != this_process) {
        pthread_mutex_init(&document->lock, NULL);
        document->lock_process = this_process;
    }
    if (pthread_mutex_trylock(&document->lock) == 0)
        return;
    PyThreadState *thread = PyEval_SaveThread();
    pthread_mutex_lock(&document->lock);
    PyEval_RestoreThread(thread);
}

/* Locks are taken in the order of their addresses, so that two calls cannot wait for each other. */
static py_document *lowest_above(py_document *const *documents, size_t count, const py_document *previous)
{
    py_document *lowest = NULL;
    for (size_t i = 0; i < count; i++)
        if ((uintptr_t)documents[i] > (uintptr_t)previous && (!lowest || (uintptr_t)documents[i] < (uintptr_t)lowest))
            lowest = documents[i];
    return lowest;
}

bool call_begin_all(py_call *call, py_document *const *documents, size_t count)
{
    for (py_document *next = NULL; (next = lowest_above(documents, count, next));) {
        lock(next);
        next->is_in_call = true;
        call->locked[call->locked_count++] = next;
        if (!next->doc)
            call->gone = "the document is closed";
    }
    call->restarts_collector = PyGC_Disable();
    return !call->gone;
}

bool call_begin(py_call *call, py_document *document)
{
    return call_begin_all(call, &document, 1);
}

void call_release_gil(py_call *call)
{
    if (call->restarts_collector)
        PyGC_Enable();
    call->thread = PyEval_SaveThread();
    call->holds_off_forks = pthread_rwlock_rdlock(&long_calls) == 0; /* it fails on the thread that is forking */
}

void call_take_gil(py_call *call)
{
    if (call->holds_off_forks)
        pthread_rwlock_unlock(&long_calls);
    PyEval_RestoreThread(call->thread);
    call->restarts_collector = PyGC_Disable();
}

bool call_refill(py_call *call, sheaf_doc *doc, void *object, bool ok)
{
    return sheaf_fill_fields(doc, object, &call->error) && ok;
}

static void raise_error(const py_call *call)
{
    const sheaf_error *error = call->error;
    if (call->gone)
        PyObject_CallFunction(package.raise_gone, "s", call->gone);
    else if (call->unfit)
        PyObject_CallFunction(package.raise_error, "is", (int)SHEAF_ERROR_TYPE, call->unfit);
    else
        PyObject_CallFunction(package.raise_error, "iO&iNi", (int)sheaf_error_code(error),
                              TEXT(sheaf_error_message(error)), sheaf_error_errno(error),
                              describe_report(sheaf_error_report(error)), (int)call->is_about_field);
}

PyObject *call_end(py_call *call, PyObject *result)
{
    for (size_t i = 0; i < call->locked_count; i++) {
        call->locked[i]->is_in_call = false;
        pthread_mutex_unlock(&call->locked[i]->lock);
    }
    if (call->restarts_collector)
        PyGC_Enable();
    if (!result && !PyErr_Occurred())
        raise_error(call);
    sheaf_error_free(call->error);
    return result;
}

PyObject *call_end_with(py_call *call, bool ok)
{
    return call_end(call, ok ? Py_NewRef(Py_None) : NULL);
}
