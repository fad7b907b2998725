#include "catalog/planning/notices.h"

#include "base/text.h"
#include "catalog/report.h"

typedef struct notice_writer {
    catalog_resolver *resolver;
    sheaf_report *report;
    size_t index;
    const sheaf_shape *recorded;
    const class_outcome *serving;
    buffer words; /* of the notice that is being written */
} notice_writer;

__attribute__((format(printf, 2, 3))) static void add_sentence(notice_writer *writer, const char *format, ...)
{
    if (writer->words.size)
        buffer_puts(&writer->words, " ");
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&writer->words, format, arguments);
    va_end(arguments);
}

/* Without sentences there is no notice. */
static void finish_notice(notice_writer *writer, unsigned notice)
{
    if (writer->words.size == 0)
        return;
    report_add_notice(writer->report, writer->index, notice, buffer_text(&writer->words));
    buffer_truncate(&writer->words, 0);
}

/* ---- Locking colleagues out ---- */

static bool serves_placeholders(const shape_match *match)
{
    return match->served < match->from->level_count;
}

/* A stored field that the level takes over, or NULL. */
static const sheaf_field *field_taken_by(const shape_match *match, const shape_level *level)
{
    for (size_t i = 0; i < match->from->field_count; i++)
        if (match->fields[i].to && text_equal(match->fields[i].to->owner, level->name))
            return &match->from->fields[i];
    return NULL;
}

/* Whether the recorded module could be presumed the heir of what its successor saves. */
static bool could_inherit_back(const shape_match *match)
{
    size_t paired = 0;
    for (size_t i = 0; i < match->from->field_count; i++)
        paired += match->fields[i].to != NULL;
    return text_equal(shape_class(match->from)->provider.vendor, shape_class(match->to)->provider.vendor) &&
           paired == match->to->field_count && match->from->level_count == match->to->level_count;
}

const char *lockout_reason(catalog_resolver *resolver, const class_outcome *serving, size_t level_index,
                           const sheaf_provider **locked_out)
{
    const shape_match *match = serving->match;
    const shape_level *level = &match->to->levels[level_index], *stored = match->levels[level_index].from;
    *locked_out = &match->levels[level_index_in(match, brought_in_by(match, level_index))].from->provider;
    if (stored && stored->version < level->version)
        return arena_printf(&resolver->arena, "%s is upgraded from version %u to version %u", level->name,
                            stored->version, level->version);
    if (serves_placeholders(match) && !level_is_raised(match, level_index))
        return NULL; /* they are saved as they were stored */
    const sheaf_field *taken = !stored && level->version > 1 ? field_taken_by(match, level) : NULL;
    if (taken && !text_equal(taken->owner, level->name))
        return arena_printf(&resolver->arena, "the field %s now belongs to version %u of %s", taken->name,
                            level->version, level->name);
    bool has_moved = level == shape_class(match->to) && stored && !levels_share_a_module(stored, level);
    if (has_moved && !serving->presumed && !could_inherit_back(match))
        return arena_printf(&resolver->arena, "%s is recorded as a class of %s/%s", level->name, level->provider.vendor,
                            level->provider.name);
    return NULL;
}

static void notice_upgrades(notice_writer *writer)
{
    for (size_t i = 0; i < writer->serving->match->to->level_count; i++) {
        const sheaf_provider *locked_out;
        const char *reason = lockout_reason(writer->resolver, writer->serving, i, &locked_out);
        if (reason)
            add_sentence(writer, "Once saved, the document no longer opens with %s %s: %s.", locked_out->name,
                         locked_out->version, reason);
    }
    finish_notice(writer, SHEAF_NOTICE_UPGRADES);
}

/* ---- Older modules, and what they carry ---- */

static void notice_older_modules(notice_writer *writer)
{
    const shape_match *match = writer->serving->match;
    const sheaf_shape *installed = writer->serving->node->planned.shape;
    const shape_level *told = NULL;
    for (size_t i = 0; i < installed->level_count; i++) {
        const shape_level *level = &installed->levels[i];
        const shape_level *stored = match ? match->levels[i].from : &writer->recorded->levels[i];
        const char *version = level->provider.version; /* empty for a class that is presumed */
        if (!stored || !version[0] || text_equal(version, stored->provider.version))
            continue;
        if (!levels_share_a_module(stored, level) || (told && levels_share_a_module(told, level)))
            continue;
        if (sheaf_version_compare(version, stored->provider.version) >= 0)
            continue;
        add_sentence(writer, "%s %s is installed, which is older than the %s that the document was saved with.",
                     level->provider.name, version, stored->provider.version);
        told = level;
    }
    finish_notice(writer, SHEAF_NOTICE_OLDER_MODULE);
}

static void add_name(buffer *names, const char *path, const char *name)
{
    buffer_printf(names, "%s%s%s", names->size ? " " : "", path, name);
}

static void list_carried(memory_arena *arena, const shape_match *match, const char *path, buffer *names)
{
    for (size_t i = 0; i < match->from->field_count; i++) {
        const sheaf_field *field = &match->from->fields[i];
        const field_match *pair = &match->fields[i];
        if (pair->fate == FIELD_CARRIED && !pair->is_unserved && !field_is_kept_list(field))
            add_name(names, path, field->name);
        else if (pair->items && pair->items->carries && pair->fate != FIELD_INCOMPATIBLE)
            list_carried(arena, pair->items, arena_printf(arena, "%s%s.", path, field->name), names);
    }
}

static void notice_carried(notice_writer *writer)
{
    catalog_resolver *resolver = writer->resolver;
    buffer names = {.allocator = &resolver->arena.allocator};
    list_carried(&resolver->arena, writer->serving->match, "", &names);
    const char *carried = resolver_keep_text(resolver, &names);
    if (!carried[0])
        return;
    const sheaf_class_info *cls = writer->serving->found;
    writer->report->classes[writer->index].carried = arena_strdup(&writer->report->arena, carried);
    add_sentence(writer, "%s of %s %s does not know these fields, which are kept and saved again: %s.", cls->name,
                 cls->module->name, cls->module->version, carried);
    finish_notice(writer, SHEAF_NOTICE_CARRIES);
}

static void notice_kept_lists(notice_writer *writer)
{
    const shape_match *match = writer->serving->match;
    buffer names = {.allocator = &writer->resolver->arena.allocator};
    for (size_t i = 0; i < match->from->field_count; i++) {
        const sheaf_field *field = &match->from->fields[i];
        if (!field_is_kept_list(field) || match->fields[i].fate != FIELD_CARRIED || match->fields[i].is_unserved)
            continue;
        add_name(&names, "", field->name);
        add_sentence(writer,
                     "The list %s.%.*s was edited by a module that lacks some of its members, and those have their "
                     "defaults. The list as it was is kept as %s; emptying that with sheaf_set_count discards it.",
                     field->owner, (int)strcspn(field->name, KEPT_LIST_MARK), field->name, field->name);
    }
    const char *kept = resolver_keep_text(writer->resolver, &names);
    writer->report->classes[writer->index].kept_lists = arena_strdup(&writer->report->arena, kept);
    finish_notice(writer, SHEAF_NOTICE_KEPT_LIST);
}

static void notice_presumed_heir(notice_writer *writer)
{
    const sheaf_class_info *heir = writer->serving->presumed;
    if (!heir)
        return;
    const shape_level *level = writer->serving->presumed_for;
    add_sentence(writer,
                 "%s is only presumed to have taken over %s, so the document goes on naming %s for it. Preferring %s, "
                 "or a .was in that module, makes the move for good.",
                 heir->module->name, level->name, level->provider.name, heir->module->name);
    finish_notice(writer, SHEAF_NOTICE_PRESUMED_HEIR);
}

void report_notices(catalog_resolver *resolver, sheaf_report *report, size_t index, const sheaf_shape *recorded,
                    const class_outcome *serving)
{
    if (!serving->node || resolver->arena.failed)
        return;
    notice_writer writer = {resolver, report, index, recorded, serving, .words.allocator = &resolver->arena.allocator};
    notice_older_modules(&writer);
    if (serving->match) {
        notice_upgrades(&writer);
        notice_carried(&writer);
        notice_kept_lists(&writer);
        notice_presumed_heir(&writer);
    }
    resolver->arena.failed |= writer.words.failed;
    buffer_free(&writer.words);
}
