/* One call from Python into documents.
 *
 * Between its beginning and its end the documents are locked, and no Python code runs on this thread: the cycle
 * collector is off, arguments have been converted before, and the exception is made afterwards. So no __del__ or
 * __index__ can close a document under a pointer, and no thread that has a lock waits for a script. */
#ifndef PYTHON_CORE_CALL_H
#define PYTHON_CORE_CALL_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <pthread.h>
#include <sheaf/sheaf.h>

/* Which field a name means in a shape. */
typedef struct known_name {
    const sheaf_shape *shape;
    PyObject *name;           /* it holds a reference; NULL in a free entry */
    const sheaf_field *field; /* NULL unless it is one that sheaf_peek may read */
    uint64_t epoch;
} known_name;

enum {
    KNOWN_NAMES = 256
};

typedef struct py_document {
    PyObject ob_base;
    sheaf_doc *doc;      /* NULL once it is closed */
    PyObject *stand_in;  /* a capsule with its runtime's host, or NULL */
    uint64_t epoch;      /* rises whenever objects may move or go */
    uint64_t edit_count; /* rises whenever lists may have been edited through a view */
    bool is_in_call;     /* while it is not, whoever has the GIL may read without the lock */
    known_name *names;   /* KNOWN_NAMES of them, or NULL */
    pthread_mutex_t lock;
    uint64_t lock_process; /* which process made the lock; 0 for none */
} py_document;

enum {
    MOST_DOCUMENTS = 3
};

/* Start it from zeros. */
typedef struct py_call {
    sheaf_error *error;
    bool is_about_field; /* a name that is not found is then an AttributeError */
    const char *gone;    /* what was closed or collected, as a message */
    const char *unfit;   /* why a value cannot even be given to the library */

    py_document *locked[MOST_DOCUMENTS];
    size_t locked_count;
    bool restarts_collector, holds_off_forks;
    PyThreadState *thread; /* while the GIL is released */
} py_call;

/* These give false if a document is closed. Either way, call call_end. Some of `documents` may be NULL, or the same. */
bool call_begin(py_call *call, py_document *document);
bool call_begin_all(py_call *call, py_document *const *documents, size_t count);

/* Other threads run between these two, and nothing of Python may be touched. */
void call_release_gil(py_call *call);
void call_take_gil(py_call *call);

/* After whatever may have run a did_open, also in vain: of one object, or with NULL of any. That hook may empty the
 * fields, and reading runs none. Gives `ok`, unless memory runs out. It does not need the GIL. */
bool call_refill(py_call *call, sheaf_doc *doc, void *object, bool ok);

/* Gives `result`. If that is NULL, it raises the call's error, unless an exception is set already. */
PyObject *call_end(py_call *call, PyObject *result);

/* The same for a call that gives None. */
PyObject *call_end_with(py_call *call, bool ok);

/* For os.register_at_fork and Py_AtExit: waits for the calls that run without the GIL, and holds off new ones. */
void calls_pause(void);
void calls_resume(void);
void calls_resume_in_child(void);

#endif
