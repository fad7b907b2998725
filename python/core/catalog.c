/* What is installed, and whether a document would open with it. None of this runs a module. */
#include "describe.h"
#include "package.h"
#include "search.h"

static PyObject *list_modules(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    module_places places;
    if (!PyArg_ParseTuple(arguments, "O&", places_from_python, &places))
        return NULL;
    py_call call = {0};
    call_release_gil(&call);
    sheaf_catalog *catalog = places_scan(&places, &call.error);
    const sheaf_module_info **modules = catalog ? sheaf_catalog_modules(catalog, &call.error) : NULL;
    call_take_gil(&call);
    PyObject *list = modules ? PyList_New(0) : NULL;
    for (size_t i = 0; list && modules[i]; i++)
        list_add(&list, describe_module(modules[i]));
    sheaf_free(modules);
    sheaf_catalog_unref(catalog);
    return call_end(&call, list);
}

static PyObject *list_classes(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    module_places places;
    sheaf_class_filter filter = {0};
    if (!PyArg_ParseTuple(arguments, "O&zzz", places_from_python, &places, &filter.subclass_of, &filter.implements,
                          &filter.tag))
        return NULL;
    py_call call = {0};
    call_release_gil(&call);
    sheaf_catalog *catalog = places_scan(&places, &call.error);
    const sheaf_class_info **classes = catalog ? sheaf_catalog_classes(catalog, &filter, &call.error) : NULL;
    call_take_gil(&call);
    PyObject *list = classes ? PyList_New(0) : NULL;
    for (size_t i = 0; list && classes[i]; i++)
        list_add(&list, describe_class(classes[i]));
    sheaf_free(classes);
    sheaf_catalog_unref(catalog);
    return call_end(&call, list);
}

static PyObject *list_conflicts(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    module_places places;
    if (!PyArg_ParseTuple(arguments, "O&", places_from_python, &places))
        return NULL;
    py_call call = {0};
    call_release_gil(&call);
    sheaf_catalog *catalog = places_scan(&places, &call.error);
    sheaf_findings *findings = catalog ? sheaf_catalog_conflicts(catalog, &call.error) : NULL;
    sheaf_catalog_unref(catalog);
    call_take_gil(&call);
    PyObject *list = findings ? describe_findings(findings) : NULL;
    sheaf_findings_free(findings);
    return call_end(&call, list);
}

static sheaf_report *check_file(const module_places *places, const char *path, sheaf_error **error)
{
    sheaf_runtime *runtime = sheaf_runtime_new(NULL, error);
    sheaf_manifest *manifest = runtime ? sheaf_manifest_read(runtime, path, error) : NULL;
    sheaf_catalog *catalog = manifest ? places_scan(places, error) : NULL;
    sheaf_report *report = catalog ? sheaf_catalog_check(catalog, manifest, path, 0, error) : NULL;
    if (report && !sheaf_report_examine_needs(report, runtime, path, NULL, error)) {
        sheaf_report_free(report);
        report = NULL;
    }
    sheaf_catalog_unref(catalog);
    sheaf_manifest_free(manifest);
    sheaf_runtime_unref(runtime);
    return report;
}

static PyObject *check(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    module_places places;
    const char *path;
    if (!PyArg_ParseTuple(arguments, "O&y", places_from_python, &places, &path))
        return NULL;
    py_call call = {0};
    call_release_gil(&call);
    sheaf_report *report = check_file(&places, path, &call.error);
    call_take_gil(&call);
    PyObject *described = report ? describe_report(report) : NULL;
    sheaf_report_free(report);
    return call_end(&call, described);
}

PyMethodDef catalog_functions[] = {{"list_modules", list_modules, METH_VARARGS, NULL},
                                   {"list_classes", list_classes, METH_VARARGS, NULL},
                                   {"list_conflicts", list_conflicts, METH_VARARGS, NULL},
                                   {"check", check, METH_VARARGS, NULL},
                                   {0}};
