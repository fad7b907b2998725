/* editing-sqlite CONTENDER COUNT: one row for each part, and a transaction for each edit. */
#include "bench/editing/edits.h"

#include <sqlite3.h>
#include <string.h>

static sqlite3 *database;

#define MUST(call, expected) ((call) == (expected) ? (void)0 : die("%s", sqlite3_errmsg(database)))

static void execute(const char *sql)
{
    MUST(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
}

static sqlite3_stmt *prepare(const char *sql)
{
    sqlite3_stmt *statement;
    MUST(sqlite3_prepare_v2(database, sql, -1, &statement, NULL), SQLITE_OK);
    return statement;
}

static void fill(const recipe *scene)
{
    execute("CREATE TABLE part (id INTEGER PRIMARY KEY, kind, name, x, y, z, weight, part_group, serial, link, links);"
            "BEGIN");
    sqlite3_stmt *insert = prepare("INSERT INTO part VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (size_t i = 0; i < scene->count; i++) {
        part_values part = values_of(scene, i);
        sqlite3_bind_int64(insert, 1, (sqlite3_int64)i);
        sqlite3_bind_int(insert, 2, part.kind);
        sqlite3_bind_text(insert, 3, part.name, -1, SQLITE_STATIC);
        sqlite3_bind_double(insert, 4, part.x);
        sqlite3_bind_double(insert, 5, part.y);
        sqlite3_bind_double(insert, 6, part.z);
        sqlite3_bind_double(insert, 7, part.weight);
        sqlite3_bind_int(insert, 8, part.group);
        sqlite3_bind_int64(insert, 9, part.serial);
        sqlite3_bind_int64(insert, 10, (sqlite3_int64)part.link);
        sqlite3_bind_blob(insert, 11, part.links, (int)(part.link_count * sizeof *part.links), SQLITE_STATIC);
        MUST(sqlite3_step(insert), SQLITE_DONE);
        sqlite3_reset(insert);
    }
    sqlite3_finalize(insert);
    execute("COMMIT");
}

static void time_edits(const recipe *scene, const char *measure, size_t first, size_t count)
{
    sqlite3_stmt *update = prepare("UPDATE part SET x = ? WHERE id = ?");
    for (size_t edit = first; edit < first + count; edit++) {
        start_timer();
        sqlite3_bind_double(update, 1, edited_value(edit));
        sqlite3_bind_int64(update, 2, (sqlite3_int64)edited_part(scene, edit));
        MUST(sqlite3_step(update), SQLITE_DONE);
        sqlite3_reset(update);
        stop_timer(measure);
        REQUIRE(sqlite3_changes(database) == 1);
    }
    sqlite3_finalize(update);
}

int main(int count, char **arguments)
{
    REQUIRE(count == 3);
    recipe scene = {parse_count(arguments[2]), false};
    begin_samples("editing", "edited", scene.count, arguments[1]);
    MUST(sqlite3_open(format("%s.db", arguments[1]), &database), SQLITE_OK);
    fill(&scene);
    if (strcmp(arguments[1], "sqlite-wal") == 0)
        execute("PRAGMA journal_mode = WAL");
    execute("PRAGMA synchronous = FULL");
    time_edits(&scene, "synced commit of one", 0, SYNCED_EDITS);
    execute("PRAGMA synchronous = OFF");
    time_edits(&scene, "commit of one", SYNCED_EDITS, QUICK_EDITS);
    MUST(sqlite3_close(database), SQLITE_OK);
    return 0;
}
