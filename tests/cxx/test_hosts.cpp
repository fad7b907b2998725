// What <sheaf/sheaf.hpp> gives an editor: an inspector's rows, menus, hooks, titles and recovery.
#include "tests/cxx/checks.hpp"

#include <cmath>
#include <filesystem>
#include <map>
#include <random>

#include <sys/wait.h>
#include <unistd.h>

enum class Wave {
    Sine,
    Saw
};

enum {
    BOLD = 1,
    ITALIC = 2
};

struct Key {
    float level = 0.1F;
    std::vector<std::string> marks{"in"};
};

struct Point {
    double x = 0;
};

struct Effect {
    std::string name = "effect";
    int secret = 0;
    int prepared = 0;

    virtual ~Effect() = default;
    virtual void prepare()
    {
    }
};

// A further base, which does not lie at offset 0.
struct Mortal {
    static inline int last_words = 0;
    int words = 7;

    void end() const
    {
        last_words = words;
    }
};

struct Synth : Effect, Mortal {
    int8_t name = -3;
    bool is_on = true;
    uint64_t seed = UINT64_MAX;
    float gain = 1;
    double phase = 1.0 / 3;
    Wave wave = Wave::Saw;
    uint8_t style = BOLD | ITALIC;
    char code[4] = "ab";
    Point origin;
    std::array<std::array<int, 1>, 2> grid{{{1}, {2}}};
    std::vector<Key> keys{Key{}};
    std::vector<float> samples;
    Effect *next = nullptr;

    void prepare() override
    {
        prepared++;
    }

    void migrate(const void *old, unsigned old_version)
    {
        gain = sheaf::get<float>(old, "gain") * 10 + static_cast<float>(old_version);
    }
};

struct Song {
    std::string title;
    std::vector<Effect *> effects;
    sheaf_link *shared = nullptr;

    void will_save() const
    {
        if (title == "?")
            throw std::runtime_error("that is no title");
        sheaf::set_title(sheaf_doc_of(this), title);
    }
};

SHEAF_MODULE(Host, .version = "1.0.0", .vendor = "example.org");
SHEAF_ENUM(Wave, Wave::Sine, Wave::Saw);
SHEAF_FLAGS(Style, BOLD, ITALIC);
SHEAF_STRUCT(Key);
SHEAF_FIELD(Key, level);
SHEAF_LIST(Key, marks);
SHEAF_STRUCT(Point);
SHEAF_FIELD(Point, x);
SHEAF_CLASS(Effect, .abstract = true, .did_open = SHEAF_HOOK(Effect, prepare));
SHEAF_FIELD(Effect, name);
SHEAF_FIELD(Effect, secret, .hidden = true);
SHEAF_CLASS(Synth, .super = "Effect", .version = 2, .migrate = SHEAF_HOOK(Synth, migrate),
            .finalize = SHEAF_HOOK(Synth, end));
SHEAF_FIELD(Synth, name);
SHEAF_FIELD(Synth, is_on);
SHEAF_FIELD(Synth, seed);
SHEAF_FIELD(Synth, gain);
SHEAF_FIELD(Synth, phase);
SHEAF_CHOICE(Synth, wave, Wave);
SHEAF_CHOICE(Synth, style, Style);
SHEAF_FIELD(Synth, code);
SHEAF_VALUE(Synth, origin, Point);
SHEAF_FIELD(Synth, grid);
SHEAF_VALUES(Synth, keys, Key);
SHEAF_LIST(Synth, samples);
SHEAF_REF(Synth, next, Effect);
SHEAF_CLASS(Song, .will_save = SHEAF_HOOK(Song, will_save));
SHEAF_FIELD(Song, title);
SHEAF_REFS(Song, effects, Effect, .owns = true);
SHEAF_REF(Song, shared, sheaf_link);

struct Session {
    sheaf::runtime runtime{"editor"};
    sheaf::document doc{runtime};
    Song *song = doc.make<Song>();
    Synth *synth = doc.make<Synth>();

    Session()
    {
        doc.set_root(song);
        song->effects.push_back(synth);
    }
};

static std::string outline(const std::vector<sheaf::property> &rows)
{
    std::string text;
    for (const sheaf::property &row : rows) {
        if (row.is_value())
            text += row.path() + "=" + row.text() + ";";
        else
            text += (row.is_list() ? row.path() : "") + "{" + outline(row.children()) + "}";
    }
    return text;
}

#define assert_text(text, wanted) assert_string_equal(std::string(text).c_str(), std::string(wanted).c_str())

static void replace_in_file(const char *path, const std::string &words, const std::string &others)
{
    std::string command = "sed -i 's/" + words + "/" + others + "/g' " + path;
    assert_int_equal(system(command.c_str()), 0);
}

TEST(an_inspector_shows_each_value_once_with_or_without_its_class)
{
    const char *wanted = "Effect::name=effect;name=-3;is_on=true;seed=18446744073709551615;gain=1;"
                         "phase=0.3333333333333333;wave=Saw;style=BOLD ITALIC;code=ab;origin.x=0;"
                         "{{grid[0][0]=1;}{grid[1][0]=2;}}"
                         "keys{{keys[0].level=0.1;keys[0].marks{keys[0].marks[0]=in;}}}samples{}next=;";
    Session session;
    assert_text(outline(sheaf::properties(session.synth)), wanted);
    assert_true(sheaf::properties(nullptr).empty());

    session.doc.save("song", SHEAF_SAVE_TEXT);
    assert_text(sheaf::document::open(session.runtime, "song").warnings(), "");
    replace_in_file("song", "Synth", "Organ");
    sheaf::document partial = sheaf::document::open<Song>(session.runtime, "song", SHEAF_OPEN_PARTIAL);
    Effect *placeholder = partial.root<Song>()->effects.at(0);
    assert_true(sheaf_is_placeholder(placeholder));
    assert_text(outline(sheaf::properties(placeholder)), wanted);
    assert_non_null(strstr(partial.warnings().c_str(), "Organ (1 object"));
    sheaf::set_from_text(placeholder, "keys[0].level", "0.7");
    assert_true(sheaf::get<float>(placeholder, "keys[0].level") == 0.7F);
}

TEST(what_a_user_types_is_set_or_refused)
{
    Session session;
    Synth *synth = session.synth;
    const std::map<std::string, std::string> typed = {
        {"Effect::name", "12"}, {"name", "-128"},     {"is_on", "false"}, {"seed", "9007199254740993"},
        {"gain", "-inf"},       {"phase", "1e-300"},  {"wave", "Sine"},   {"style", "ITALIC"},
        {"code", "7"},          {"grid[1][0]", "40"}, {"next", "#2"},     {"keys[0].marks[0]", ""}};
    for (const auto &[path, text] : typed) {
        sheaf::set_from_text(synth, path, text);
        assert_text(sheaf::as_text(synth, path), text);
    }
    assert_true(synth->Effect::name == "12" && synth->name == -128 && !synth->is_on && synth->next == synth);
    assert_true(synth->seed == 9007199254740993U && synth->gain == -INFINITY && synth->phase == 1e-300);
    assert_true(synth->wave == Wave::Sine && synth->style == ITALIC && synth->grid[1][0] == 40);
    assert_text(sheaf::as_text(synth, "code[0]"), "55");
    sheaf::set_from_text(synth, "code[0]", "65");
    assert_string_equal(synth->code, "A");

    std::string before = outline(sheaf::properties(synth));
    assert_throws(sheaf::set_from_text(synth, "gain", "1,5"), SHEAF_ERROR_TYPE, "Synth.gain takes a number such as");
    assert_throws(sheaf::set_from_text(synth, "name", "128"), SHEAF_ERROR_TYPE, "that its type can hold");
    assert_throws(sheaf::set_from_text(synth, "is_on", "1"), SHEAF_ERROR_TYPE, "true or false");
    assert_throws(sheaf::set_from_text(synth, "nothing", "1"), SHEAF_ERROR_NOT_FOUND, "nothing");
    const std::multimap<std::string, std::string> wrong = {{"gain", ""},
                                                           {"wave", "1x"},
                                                           {"wave", "0 1"},
                                                           {"style", "BOLD 256"},
                                                           {"gain", "1e39"},
                                                           {"gain", "2 dB"},
                                                           {"name", "1.5"},
                                                           {"name", ""},
                                                           {"seed", "-1"},
                                                           {"next", "2"},
                                                           {"next", "#99"},
                                                           {"next", "#1"},
                                                           {"next", "#"},
                                                           {"keys", "1"},
                                                           {"keys[0]", "1"},
                                                           {"grid", "1"},
                                                           {"code", "longer"},
                                                           {"samples", "1"},
                                                           {"Effect::name", std::string("a\0b", 3)}};
    for (const auto &each : wrong)
        assert_throws(sheaf::set_from_text(synth, each.first, each.second), SHEAF_ERROR_TYPE, each.first.c_str());
    assert_throws(sheaf::as_text(synth, "keys[0]"), SHEAF_ERROR_TYPE, "keys[0]");
    assert_text(outline(sheaf::properties(synth)), before);
    sheaf::set_from_text(synth, "next", "");
    assert_null(synth->next);
}

TEST(typing_what_is_shown_changes_nothing)
{
    Session session;
    Synth *synth = session.synth;
    sheaf::history history = session.doc.history();
    std::mt19937_64 random(1);
    for (int round = 0; round < 200; round++) {
        synth->gain = std::ldexp(static_cast<float>(random() >> 40), static_cast<int>(random() % 270) - 170);
        synth->phase = -std::ldexp(static_cast<double>(random() >> 11), static_cast<int>(random() % 2090) - 1120);
        synth->seed = random();
        synth->wave = static_cast<Wave>(static_cast<int>(random() % 5) - 1); // some have no name
        synth->style = static_cast<uint8_t>(random() % 16);
        history.commit("by chance");
        for (const sheaf::property &row : sheaf::properties(synth))
            if (row.is_value())
                sheaf::set_from_text(synth, row.path(), row.text());
        history.commit("typed");
        assert_text(history.undo_label().value_or(""), "by chance");
    }
}

TEST(lists_are_edited_by_path_and_objects_copied)
{
    Session session;
    Synth *synth = session.synth;
    synth->keys[0].level = 5;
    sheaf::insert(synth, "keys", 0, 2);
    sheaf::erase(synth, "keys", 1);
    sheaf::resize(synth, "keys[1].marks", 3);
    assert_true(synth->keys.size() == 2 && synth->keys[0].level == 0.1F && synth->keys[1].level == 5);
    assert_int_equal(synth->keys[1].marks.size(), 3);
    assert_throws(sheaf::erase(synth, "keys", 2), SHEAF_ERROR_NOT_FOUND, "has 2 items");

    synth->next = session.doc.make<Synth>();
    Synth *twin = sheaf::copy(session.doc, synth);
    assert_true(twin != synth && twin->next == synth->next && twin->keys.at(1).level == 5);
    sheaf::document other(session.runtime);
    assert_null(sheaf::copy(other, synth, SHEAF_OUTSIDE_CLEAR)->next);
}

TEST(member_functions_are_hooks)
{
    Session session;
    session.doc.save("song", SHEAF_SAVE_TEXT);
    replace_in_file("song", "version=\"2\"", "version=\"1\"");
    Mortal::last_words = 0;
    {
        sheaf::document old = sheaf::document::open(session.runtime, "song");
        const Synth *synth = sheaf::expect<Synth>(old.root<Song>()->effects.at(0));
        assert_true(synth->gain == 11 && synth->prepared == 1);
    }
    assert_int_equal(Mortal::last_words, 7);
    session.song->title = "?";
    assert_throws(session.doc.save("other"), SHEAF_ERROR_HOOK, "that is no title");
}

TEST(menus_have_classes_and_labels_and_observers_hear)
{
    Session session;
    auto menu = session.runtime.subclasses<Effect>();
    assert_int_equal(menu.size(), 1);
    assert_string_equal(menu[0]->full_name, "example.org/Host/Synth");

    sheaf::history history = session.doc.history();
    assert_false(history.undo_label() || history.redo_label());
    std::string heard;
    {
        sheaf::observer observer(history, [&](const sheaf_event &event) {
            for (const sheaf_changed_field &change : sheaf::changed(event))
                heard += std::string(event.label) + " " + sheaf_field_name(change.field) + ";";
        });
        sheaf::undo_group drag(history);
        for (float gain : {2.0F, 3.0F}) {
            session.synth->gain = gain;
            history.commit("Drag");
        }
    }
    session.synth->gain = 4;
    history.commit("Type");
    assert_true(history.undo_label() == "Type" && history.undo_label(1) == "Drag" && !history.undo_label(2));
    assert_true(history.undo() && history.undo() && session.synth->gain == 1 && history.redo_label() == "Drag");
    assert_text(heard, "Drag gain;Drag gain;");
}

static void retitle(const Session &session, const char *title)
{
    session.song->title = title;
    session.doc.history().commit(title);
}

static void crash_with_title(const char *title)
{
    pid_t child = fork();
    if (child == 0) {
        Session session;
        session.doc.history();
        retitle(session, title);
        retitle(session, "A mistake");
        session.doc.history().undo();
        kill(getpid(), SIGKILL);
    }
    int status = 0;
    assert_true(waitpid(child, &status, 0) == child && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

TEST(the_title_follows_undo_into_the_file_and_the_journal)
{
    crash_with_title("Winter");
    Session session;
    sheaf::history history = session.doc.history();
    retitle(session, "Summer");
    retitle(session, "Autumn");
    history.undo();
    session.doc.save("song");
    assert_text(session.runtime.title_of("song"), "Summer");
    assert_false(history.is_modified());
    assert_throws(session.runtime.title_of("absent"), SHEAF_ERROR_SYSTEM, "absent");

    auto left = session.runtime.journals();
    assert_int_equal(left.size(), 1);
    assert_string_equal(left[0]->title, "Winter");
    assert_text(sheaf::document::recover<Song>(session.runtime, left[0]->name).root<Song>()->title, "Winter");
    assert_throws(sheaf::document::recover<Synth>(session.runtime, left[0]->name), SHEAF_ERROR_TYPE, "Synth");
    session.runtime.discard_journal(left[0]->name);
    assert_true(session.runtime.journals().empty());
}

TEST(a_link_is_followed_and_a_broken_one_told)
{
    Session library, session;
    library.synth->gain = 9;
    sheaf::call(sheaf_doc_identify, library.doc);
    library.doc.save("library");
    assert_null(sheaf::follow<Synth>(session.song->shared));
    session.song->shared = sheaf::call(sheaf_link_to_object, session.doc, library.synth, 0U);
    session.doc.save("song");
    assert_true(sheaf::follow<Synth>(session.song->shared)->gain == 9);
    assert_throws(sheaf::follow<Song>(session.song->shared), SHEAF_ERROR_TYPE, "is no Song");
    assert_throws(sheaf::document::open<Synth>(session.runtime, "song"), SHEAF_ERROR_TYPE, "Synth");
    std::filesystem::remove("library");
    assert_non_null(strstr(sheaf::document::open(session.runtime, "song").warnings().c_str(), "is broken"));
    assert_text(sheaf::printable("a\033b"), "a\\x1bb");
}

TEST(a_handle_without_a_document_throws)
{
    sheaf::document none;
    assert_true(!none);
    assert_throws(none.root<Song>(), SHEAF_ERROR_USAGE, "holds no document");
    assert_throws(none.history(), SHEAF_ERROR_USAGE, "holds no document");
    assert_throws(none.save("song"), SHEAF_ERROR_USAGE, "holds no document");
}

extern "C" int enter_scratch(void **state), leave_scratch(void **state);

int main()
{
#define CASE(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)
    const CMUnitTest tests[] = {
        CASE(an_inspector_shows_each_value_once_with_or_without_its_class),
        CASE(what_a_user_types_is_set_or_refused),
        CASE(typing_what_is_shown_changes_nothing),
        CASE(lists_are_edited_by_path_and_objects_copied),
        CASE(member_functions_are_hooks),
        CASE(menus_have_classes_and_labels_and_observers_hear),
        CASE(the_title_follows_undo_into_the_file_and_the_journal),
        CASE(a_link_is_followed_and_a_broken_one_told),
        CASE(a_handle_without_a_document_throws),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
