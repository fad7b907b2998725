#include "describe.h"

#define TRUTH(value) ((value) ? Py_True : Py_False)

PyObject *text_to_python(const char *text)
{
    return text ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape") : Py_NewRef(Py_None);
}

PyObject *convert_text(void *text)
{
    return text_to_python(text);
}

void list_add(PyObject **list, PyObject *item)
{
    if (!item || PyList_Append(*list, item) < 0)
        Py_CLEAR(*list);
    Py_XDECREF(item);
}

/* ---- Shapes ---- */

static PyObject *describe_choices(const sheaf_field *field)
{
    PyObject *list = PyList_New(0);
    const sheaf_choice *choice;
    for (size_t i = 0; list && (choice = sheaf_field_choice(field, i)); i++)
        list_add(&list, Py_BuildValue("O&L", TEXT(choice->name), (long long)choice->value));
    return list;
}

static PyObject *describe_extents(const sheaf_field *field)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < sheaf_field_rank(field); i++)
        list_add(&list, PyLong_FromSize_t(sheaf_field_extent(field, i)));
    return list;
}

PyObject *describe_field(const sheaf_field *field)
{
    if (!field)
        Py_RETURN_NONE;
    double min, max;
    sheaf_field_range(field, &min, &max);
    /* clang-format off */
    return Py_BuildValue("{sO& sO& ss sO sN sO sN sO sO& sN sO sO sO sO sO sO& sO& sO& sd sd}",
        "name", TEXT(sheaf_field_name(field)),
        "owner", TEXT(sheaf_field_owner(field)),
        "type", sheaf_type_name(sheaf_field_type(field)),
        "is_list", TRUTH(sheaf_field_form(field) == SHEAF_FORM_LIST),
        "extents", describe_extents(field),
        "is_text", TRUTH(sheaf_field_is_text(field)),
        "choices", describe_choices(field),
        "is_flags", TRUTH(sheaf_field_is_flags(field)),
        "target", TEXT(sheaf_field_target(field)),
        "items", describe_shape(sheaf_field_items(field)),
        "is_weak", TRUTH(sheaf_field_is_weak(field)),
        "owns", TRUTH(sheaf_field_owns(field)),
        "is_carried", TRUTH(sheaf_field_is_carried(field)),
        "is_hidden", TRUTH(sheaf_field_is_hidden(field)),
        "is_read_only", TRUTH(sheaf_field_is_read_only(field)),
        "title", TEXT(sheaf_field_title(field)),
        "description", TEXT(sheaf_field_description(field)),
        "unit", TEXT(sheaf_field_unit(field)),
        "min", min,
        "max", max);
    /* clang-format on */
}

static PyObject *describe_fields(const sheaf_shape *shape)
{
    size_t count = sheaf_shape_field_count(shape);
    const sheaf_field **fields = PyMem_Calloc(count, sizeof *fields);
    if (!fields)
        return PyErr_NoMemory();
    sheaf_shape_fields_in_order(shape, fields);
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++)
        list_add(&list, describe_field(fields[i]));
    PyMem_Free(fields);
    return list;
}

static PyObject *describe_ancestry(const sheaf_shape *shape)
{
    PyObject *list = PyList_New(0);
    const sheaf_provider *module;
    for (size_t i = 0; list && (module = sheaf_shape_provider(shape, i)); i++)
        list_add(&list, Py_BuildValue("{sO& sI sO& sO& sO&}", "name", TEXT(sheaf_shape_ancestor(shape, i)), "version",
                                      sheaf_shape_version(shape, i), "module", TEXT(module->name), "module_version",
                                      TEXT(module->version), "vendor", TEXT(module->vendor)));
    return list;
}

PyObject *describe_shape(const sheaf_shape *shape)
{
    if (!shape)
        Py_RETURN_NONE;
    return Py_BuildValue("{sO& sN sN}", "name", TEXT(sheaf_shape_name(shape)), "ancestry", describe_ancestry(shape),
                         "fields", describe_fields(shape));
}

/* ---- Reports ---- */

/* Releases the text, which is NULL if memory ran out. */
static PyObject *take_text(char *text)
{
    PyObject *taken = text ? text_to_python(text) : PyErr_NoMemory();
    sheaf_free(text);
    return taken;
}

PyObject *describe_findings(const sheaf_findings *findings)
{
    PyObject *list = PyList_New(0);
    const sheaf_finding *finding;
    for (size_t i = 0; list && findings && (finding = sheaf_findings_at(findings, i)); i++)
        list_add(&list, Py_BuildValue("{ss sO& sO& sK}", "kind", sheaf_finding_kind_name(finding->kind), "subject",
                                      TEXT(finding->subject), "message", TEXT(finding->message), "id",
                                      (unsigned long long)finding->object));
    return list;
}

static PyObject *describe_notices(const sheaf_report_class *entry)
{
    PyObject *list = PyList_New(0);
    for (unsigned notice = 1; list && notice; notice <<= 1)
        if (entry->notices & notice)
            list_add(&list,
                     Py_BuildValue("sO&", sheaf_notice_name(notice), TEXT(sheaf_report_notice_text(entry, notice))));
    return list;
}

static PyObject *describe_entry(const sheaf_report_class *entry)
{
    /* clang-format off */
    return Py_BuildValue("{sO& sK ss sO& sO& sO& sO& sO& sN sN}",
        "name", TEXT(entry->name),
        "count", (unsigned long long)entry->count,
        "status", sheaf_status_name(entry->status),
        "module", TEXT(entry->module),
        "version", TEXT(entry->version),
        "vendor", TEXT(entry->vendor),
        "url", TEXT(entry->url),
        "reason", TEXT(entry->reason),
        "advice", take_text(sheaf_report_advice(entry)),
        "notices", describe_notices(entry));
    /* clang-format on */
}

static PyObject *describe_entries(const sheaf_report *report)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < sheaf_report_class_count(report); i++)
        list_add(&list, describe_entry(sheaf_report_class_at(report, i)));
    return list;
}

PyObject *describe_report(const sheaf_report *report)
{
    if (!report)
        Py_RETURN_NONE;
    return Py_BuildValue("{sO sN sN sN}", "ok", TRUTH(sheaf_report_ok(report)), "text",
                         take_text(sheaf_report_text(report)), "classes", describe_entries(report), "findings",
                         describe_findings(sheaf_report_findings(report)));
}

/* ---- The catalog ---- */

PyObject *describe_class(const sheaf_class_info *info)
{
    /* clang-format off */
    return Py_BuildValue("{sO& sO& sO& sI sO& sO sN}",
        "name", TEXT(info->name),
        "full_name", TEXT(info->full_name),
        "super", TEXT(info->super),
        "version", info->version,
        "title", TEXT(info->title),
        "is_abstract", TRUTH(info->abstract),
        "fields", info->own ? describe_fields(info->own) : PyList_New(0));
    /* clang-format on */
}

static PyObject *describe_classes(const sheaf_module_info *module)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < module->class_count; i++)
        list_add(&list, describe_class(module->classes[i]));
    return list;
}

PyObject *describe_module(const sheaf_module_info *module)
{
    /* clang-format off */
    return Py_BuildValue("{sO& sO& sO& sO& sO& sO& sO& sN}",
        "name", TEXT(module->name),
        "vendor", TEXT(module->vendor),
        "version", TEXT(module->version),
        "url", TEXT(module->url),
        "title", TEXT(module->title),
        "path", TEXT(module->path),
        "fault", TEXT(module->fault),
        "classes", describe_classes(module));
    /* clang-format on */
}
