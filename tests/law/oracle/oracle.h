/* The law: what an object must read as, and when it may be refused. */
#ifndef TESTS_LAW_ORACLE_H
#define TESTS_LAW_ORACLE_H

#include "tests/law/journey.h"

/* An object as the code that is loaded has it. */
typedef struct object_view {
    test_journey *journey;
    subject_model *subject;
    void *object;
    int releases[CLASSES]; /* that serve each class; NONE outside its ancestry, and for what a placeholder stands for */
} object_view;

object_view view_of(test_journey *journey, int index);

/* The declarations of a field in the view: one, none, or more while modules are out of step. Returns how many. */
int view_copies(const object_view *view, int field, field_copy copies[CLASSES]);

/* Whether a field that has moved may rightly show its default, while the object carries its value for another class. */
bool may_be_elsewhere(const object_view *view, int field);

/* Whether the machine lacks the field's namesake, and the document may have only that. It looks much like a move. */
bool is_lone_namesake(const object_view *view, int field);

/* Whether the class is no ancestor of the object's in the newest release. */
bool leaves_the_ancestry(const object_view *view, int cls);

/* A document keeps no earlier names of a class that has left the ancestry, so to an older release its fields have
 * moved. */
bool has_left_under_a_later_name(const module_history *history, const subject_model *subject, int cls, int release);

bool has_ever_owned(const module_history *history, int cls, int field);

/* Whether what was read is the copy's own default; or that of any release on the way, as in a copy that does not hold
 * the value. */
bool reads_as_default(const field_copy *copy, const field_value *read);
bool reads_as_idle(const object_view *view, const field_copy *copy, const field_value *read);

/* A module that knows a member which was at risk shows what became of it. That goes into `answer`. */
void check_members_at_risk(const object_view *view, const field_copy *copy, const field_value *read,
                           field_value *answer);

/* Begins the model of a new object. */
void oracle_birth(const object_view *view);

/* The document has come to a machine: holds every object to the law. */
void oracle_arrive(test_journey *journey);

/* The same once an undo state is restored, of which `undone` is the model. */
void oracle_undo(test_journey *journey, const document_model *undone);

/* The right answer that a copy reads as now. `is_stored` tells whether that cannot be a mere default. */
field_value oracle_read(const object_view *view, const field_copy *copy, bool *is_stored);

/* A copy has been given a value. `is_sure` if no other copy can compete with it. */
void oracle_edit(const object_view *view, const field_copy *copy, const field_value *value, bool is_sure);

/* Checks a plain number that the object must be carrying with one known value, and gives its path; or an empty text. */
short_text check_carried(const object_view *view, int field);

/* Whether the document knows the class's module by a later name than that release has, which it cannot know of. */
bool has_later_module_name(const module_history *history, const subject_model *subject, int cls, int release);

/* Holds a document that has just been opened to the rules for boxes. Returns whether they are a hole in it. */
bool check_opened_boxes(test_journey *journey);
void note_live_boxes(test_journey *journey);

/* Whether an object that had a box may still refer to it. */
bool may_keep_box(const object_view *view);

/* Whether a box is live, and the machine has no class for it. A refresh makes no placeholder of a live object. */
bool has_box_that_cannot_follow(const test_journey *journey, const test_machine *machine);

/* Holds `sheaf compat` to calling the class of boxes obsolete, in the newest release against each that has it. */
void check_box_removal(const built_modules *modules);

/* Whether the law lets a machine refuse the object with that status. */
bool may_refuse(const test_journey *journey, const subject_model *subject, const test_machine *machine,
                sheaf_status status);

/* Holds a placeholder's status to the law, and `sheaf compat` to having foretold it. */
void check_refusal(const object_view *view);

/* Holds `sheaf compat` to saying that it breaks documents, wherever the history takes the hook of a moved field out of
 * an ancestry; and to naming such a field where it is removed without `.dropped`. */
void check_lost_hooks(const built_modules *modules);

#endif
