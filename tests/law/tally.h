/* What the journeys covered. */
#ifndef TESTS_LAW_TALLY_H
#define TESTS_LAW_TALLY_H

/* A change counts each time that the newest release reads an object that it concerns, and that was made before it. */
#define CHANGE_KINDS(X)                                               \
    X(CHANGE_ADD, "add a field")                                      \
    X(CHANGE_REMOVE, "remove a field")                                \
    X(CHANGE_DROP, "drop a field")                                    \
    X(CHANGE_RENAME, "rename a field")                                \
    X(CHANGE_MOVE_UP, "move a field up within a module")              \
    X(CHANGE_MOVE_DOWN, "move a field down within a module")          \
    X(CHANGE_MOVE_UP_ACROSS, "move a field up to another module")     \
    X(CHANGE_MOVE_DOWN_ACROSS, "move a field down to another module") \
    X(CHANGE_NAMESAKE, "add an unrelated namesake")                   \
    X(CHANGE_DEFAULT, "change a default")                             \
    X(CHANGE_WIDEN, "widen a number")                                 \
    X(CHANGE_NARROW, "narrow a number")                               \
    X(CHANGE_TEXT, "resize a text, or swap text and string")          \
    X(CHANGE_LENGTHEN, "lengthen an array")                           \
    X(CHANGE_TO_LIST, "make an array a list")                         \
    X(CHANGE_TO_MATRIX, "make a flat array a matrix")                 \
    X(CHANGE_GROW_MATRIX, "grow a matrix")                            \
    X(CHANGE_WEAKNESS, "swap weak and strong")                        \
    X(CHANGE_TO_CHOICE, "make a number a choice or flags")            \
    X(CHANGE_INSERT_CHOICE, "insert a choice or flag")                \
    X(CHANGE_REORDER_CHOICES, "reorder choices or flags")             \
    X(CHANGE_RENAME_CHOICE, "rename a choice or flag")                \
    X(CHANGE_REMOVE_CHOICE, "remove a choice or flag")                \
    X(CHANGE_ADD_MEMBER, "add a member to a listed struct")           \
    X(CHANGE_REMOVE_MEMBER, "remove a member of a listed struct")     \
    X(CHANGE_MEMBER_INITIAL, "change a member's initial value")       \
    X(CHANGE_ADD_TAG, "give a listed struct a tag")                   \
    X(CHANGE_UNBOX, "remove a class that only a migration reads")     \
    X(CHANGE_MIGRATE_IN_PLACE, "migrate in place")                    \
    X(CHANGE_MIGRATE_FROM_OLD, "migrate from `old`")                  \
    X(CHANGE_MIGRATE_TYPE, "migrate to another type")                 \
    X(CHANGE_MIGRATE_READING, "migrate, reading an ancestor")         \
    X(CHANGE_REORDER, "reorder fields")                               \
    X(CHANGE_RENAME_CLASS, "rename a class")                          \
    X(CHANGE_INSERT_ANCESTOR, "insert an ancestor")                   \
    X(CHANGE_REMOVE_ANCESTOR, "remove an ancestor")                   \
    X(CHANGE_RENAME_MODULE, "rename a module")                        \
    X(CHANGE_SPLIT_MODULE, "split a module")

#define EVENT_KINDS(X)                                                       \
    X(EVENT_JOURNEY, "journeys")                                             \
    X(EVENT_ZIP, "saves as a zip")                                           \
    X(EVENT_TEXT, "saves as a text")                                         \
    X(EVENT_FOLDER, "saves as a folder")                                     \
    X(EVENT_TEXT_FOLDER, "saves as a text folder")                           \
    X(EVENT_PASTE, "pastes")                                                 \
    X(EVENT_REFRESH, "refreshes")                                            \
    X(EVENT_REFRESH_REFUSED, "refreshes refused")                            \
    X(EVENT_UNDO, "undo states restored after a refresh")                    \
    X(EVENT_EDIT_BY_CALL, "edits through Sheaf's calls")                     \
    X(EVENT_EDIT_DIRECT, "edits in the struct")                              \
    X(EVENT_EDIT_PLACEHOLDER, "edits of placeholders")                       \
    X(EVENT_EDIT_CARRIED, "edits of carried fields")                         \
    X(EVENT_EDIT_TWICE, "edits of a field that exists twice")                \
    X(EVENT_EDIT_TAGGED, "edits of tagged items with carried members")       \
    X(EVENT_EDIT_UNTAGGED, "edits of untagged items with carried members")   \
    X(EVENT_APPEND_DIRECT, "items appended in the struct")                   \
    X(EVENT_KEPT_LIST, "members found in a kept list")                       \
    X(EVENT_UNKNOWN_CHOICE, "choices read by an enum that lacks them")       \
    X(EVENT_UNBOXED, "numbers read right after a hook took them from a box") \
    X(EVENT_BOX_LIVE, "refreshes refused for a live box")                    \
    X(EVENT_LIVE, "live objects on the way")                                 \
    X(EVENT_UNAVAILABLE, "placeholders for want of a class")                 \
    X(EVENT_TOO_OLD, "refusals on the way as too-old")                       \
    X(EVENT_INCOMPATIBLE, "refusals on the way as incompatible")             \
    X(EVENT_FIELD_FORETOLD, "refusals for a field that compat had named")    \
    X(EVENT_VALUE_READ, "values read on the way")                            \
    X(EVENT_FINAL_LIVE, "objects that the newest release read")              \
    X(EVENT_FINAL_REFUSED, "objects that the newest release refused")        \
    X(EVENT_FINAL_EXACT, "values that it read, with one right answer")       \
    X(EVENT_FINAL_OPEN, "values that it read, with a few")

/* Few histories have these, and a run need not. */
#define RARE_KINDS(X)                                                                               \
    X(RARE_GONE_AFTER_MOVE, "fields that were migrated and moved, and then removed or dropped")     \
    X(RARE_GONE_BACK, "values of those that were not dropped, and not checked in an old release")   \
    X(RARE_HOOK_INSERTED, "ancestors inserted after migrating a field that has moved")              \
    X(RARE_HOOK_REMOVED, "ancestors removed with such a hook, of which compat said that it breaks") \
    X(RARE_HOOK_MISSED, "values that may have missed such a hook, and were not checked")            \
    X(RARE_UNDONE_TWIN, "edits beside a twin, undone after a refresh")                              \
    X(RARE_UNDO_UNDECIDED, "refreshes refused for such an edit")                                    \
    X(RARE_BOX_HELD, "boxes still held, and missing, once their class was removed")                 \
    X(RARE_LONE_NAMESAKE, "namesakes read without the other")

#define TALLY_ENUMERATOR(kind, name) kind,
typedef enum tally_kind {
    CHANGE_KINDS(TALLY_ENUMERATOR) EVENT_KINDS(TALLY_ENUMERATOR) RARE_KINDS(TALLY_ENUMERATOR) TALLY_KINDS,
    REQUIRED_KINDS = RARE_GONE_AFTER_MOVE,
    CHANGE_KIND_COUNT = EVENT_JOURNEY
} tally_kind;

const char *tally_name(tally_kind kind);
void tally(tally_kind kind);

void tally_print(void);

/* Fails the test if a count that every run needs is 0. */
void tally_check(void);

#endif
