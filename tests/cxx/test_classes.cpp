// C++ classes in a host, through <sheaf/sheaf.hpp>.
#include "tests/cxx/checks.hpp"

#include <algorithm>
#include <set>
#include <thread>

// Fails unless each is constructed once, is never copied as bytes, and is destroyed once.
struct Counted {
    static inline std::set<const Counted *> alive;
    static inline int left_to_make = -1;

    Counted()
    {
        if (left_to_make >= 0 && left_to_make-- == 0)
            throw std::bad_alloc();
        assert_true(alive.insert(this).second);
    }

    Counted(const Counted &) : Counted()
    {
    }

    Counted &operator=(const Counted &) = default;

    ~Counted()
    {
        assert_int_equal(alive.erase(this), 1);
    }
};

enum class Curve : uint8_t {
    Linear,
    Smooth
};

struct Key {
    float time = 0, level = 1;
    uint64_t mask = UINT64_MAX;
    std::array<float, 3> axis{0, 1, 0};
    std::string caption = "key";
    std::vector<std::string> marks{"in", "out"};
    Counted counted;
    int undeclared = 0;
};

namespace audio
{

class Processor
{
  public:
    virtual ~Processor() = default;
    virtual float process(float sample) const = 0;

    std::string title = "untitled";
    std::vector<Processor *> feeds;
    bool is_on = true;
};

struct Bypass : Processor {
    float process(float sample) const override
    {
        return sample;
    }
};

class Gain final : public Processor
{
    bool is_inverted = false; // in the padding of Processor
    float factor = 2;
    std::vector<Key> keys;

  public:
    Counted counted;

    float process(float sample) const override
    {
        return sample * (is_inverted ? -factor : factor);
    }

    std::vector<Key> &automation()
    {
        return keys;
    }
};

} // namespace audio

using audio::Gain, audio::Processor;

struct Node {
    std::string name;
    virtual ~Node() = default;
};

struct Meter : Node {
    std::vector<double> peaks;
    virtual double read() = 0;
};

struct Song {
    std::string title = "song";
    std::vector<Processor *> chain;
    std::vector<void *> anything;
    std::vector<std::string> lyrics;
    std::vector<const char *> literals;
    std::array<std::array<int, 3>, 2> grid{};
    std::array<Key, 2> ends;
    Curve curve = Curve::Smooth;
    SHEAF_ARRAY(int) plain{};
};

// Its init puts it into the root's vector, and may then refuse.
struct Joiner {
    static inline bool refuses = false;
    std::string name;
};

static bool join(void *self, sheaf_error **)
{
    static_cast<Song *>(sheaf_doc_root(sheaf_doc_of(self)))->anything.push_back(self);
    sheaf::set(self, "name", "joined");
    if (Joiner::refuses || static_cast<Joiner *>(self)->name != "joined")
        throw std::runtime_error("not today");
    return true;
}

SHEAF_MODULE(Host, .version = "1.0.0", .vendor = "example.org");
SHEAF_ENUM(Curve, Curve::Linear, Curve::Smooth);
SHEAF_STRUCT(Key);
SHEAF_FIELD(Key, time);
SHEAF_FIELD(Key, level);
SHEAF_FIELD(Key, mask);
SHEAF_FIELD(Key, axis);
SHEAF_FIELD(Key, caption);
SHEAF_LIST(Key, marks);
SHEAF_STAND_IN(Processor, audio::Bypass);
SHEAF_CLASS(Processor);
SHEAF_FIELD(Processor, title);
SHEAF_REFS(Processor, feeds, Processor);
SHEAF_FIELD(Processor, is_on);
SHEAF_CLASS(Gain, .super = "Processor");
SHEAF_FIELD(Gain, is_inverted);
SHEAF_FIELD(Gain, factor);
SHEAF_VALUES(Gain, keys, Key);
SHEAF_CLASS(Node);
SHEAF_FIELD(Node, name);
SHEAF_CLASS(Meter, .super = "Node");
SHEAF_LIST(Meter, peaks);
SHEAF_CLASS(Song);
SHEAF_FIELD(Song, title);
SHEAF_REFS(Song, chain, Processor);
SHEAF_REFS(Song, anything, void);
SHEAF_LIST(Song, lyrics);
SHEAF_LIST(Song, literals);
SHEAF_FIELD(Song, grid);
SHEAF_VALUE(Song, ends, Key);
SHEAF_CHOICE(Song, curve, Curve);
SHEAF_LIST(Song, plain);
SHEAF_CLASS(Joiner, .init = join);
SHEAF_FIELD(Joiner, name);

// A song with one Gain.
struct Session {
    sheaf::runtime runtime;
    sheaf::document doc{runtime};
    Song *song = doc.make<Song>();
    Gain *gain = doc.make<Gain>();

    explicit Session(sheaf_options options = {}) : runtime(options)
    {
        doc.set_root(song);
        song->chain.push_back(gain);
    }

    std::string saved(unsigned flags = SHEAF_SAVE_TEXT) const
    {
        size_t size = 0;
        sheaf::owned<void> bytes(sheaf::call(sheaf_doc_save_memory, doc, &size, flags));
        return {static_cast<const char *>(bytes.get()), size};
    }

    sheaf::document opened(const std::string &bytes, unsigned flags = 0) const
    {
        return sheaf::document(sheaf::call(sheaf_doc_open_memory, runtime, bytes.data(), bytes.size(), "Song", flags));
    }
};

static int nothing_is_left(void **)
{
    return !Counted::alive.empty();
}

static std::string replaced(std::string text, const std::string &from, const std::string &to)
{
    assert_true(text.find(from) != std::string::npos);
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

TEST(members_come_back_in_each_form)
{
    Session session;
    Song &song = *session.song;
    song.lyrics = {"", std::string(100000, 'x'), "fin"};
    song.literals = {"a", nullptr};
    song.grid[1][2] = 12;
    song.ends[1].caption = "last";
    song.curve = Curve::Linear;
    session.gain->automation().resize(2);
    session.gain->automation()[1].marks = {"solo"};
    sheaf::set(session.gain, "is_inverted", true);
    sheaf::set(session.gain, "factor", 3);
    for (unsigned form : {SHEAF_SAVE_ZIP, SHEAF_SAVE_TEXT}) {
        sheaf::document doc = session.opened(session.saved(form));
        Song &back = *doc.root<Song>();
        assert_true(back.title == "song" && back.lyrics == song.lyrics && back.grid == song.grid);
        assert_true(back.ends[0].caption == "key" && back.ends[1].caption == "last" && back.curve == Curve::Linear);
        assert_true(back.literals.size() == 2 && strcmp(back.literals[0], "a") == 0 && !back.literals[1]);
        assert_true(back.chain.at(0)->is_on && back.chain[0]->process(2) == -6);
        assert_true(sheaf::cast<Gain>(back.chain[0])->automation().at(1).marks == std::vector<std::string>{"solo"});
        assert_int_equal(sheaf::get<int>(&back, "grid[1][2]"), 12);
    }
}

TEST(initializers_are_the_defaults_of_items)
{
    Session session;
    session.gain->automation().push_back({5, 0, 0, {}, "", {}, {}, 0});
    std::string text = session.saved();
    for (const char *name : {"level", "mask", "axis", "caption", "marks"})
        text = replaced(text, name, std::string("former_") + name);
    sheaf::document doc = session.opened(text);
    Gain *gain = sheaf::cast<Gain>(doc.root<Song>()->chain.at(0));
    sheaf::call(sheaf_set_count, gain, "keys", size_t{2});
    assert_true(gain->automation().size() == 2 && gain->automation()[0].time == 5);
    for (const Key &key : gain->automation()) {
        const Key fresh;
        assert_true(key.level == 1 && key.mask == UINT64_MAX && key.axis == fresh.axis);
        assert_true(key.caption == "key" && key.marks == fresh.marks);
    }
}

TEST(a_placeholder_is_the_stand_in_or_the_next_ancestor)
{
    Session session;
    session.gain->title = "loud";
    session.gain->automation().resize(1);
    std::string text = replaced(session.saved(), "Gain", "Gone");
    sheaf::document doc = session.opened(text, SHEAF_OPEN_PARTIAL);
    Processor *gone = doc.root<Song>()->chain.at(0);
    assert_true(sheaf_is_placeholder(gone) && gone->title == "loud" && gone->process(4) == 4);
    assert_string_equal(sheaf::get<std::string>(gone, "keys[0].caption").c_str(), "key");
    assert_throws(doc.make<Processor>(), SHEAF_ERROR_USAGE, "Processor is abstract");
    assert_throws(doc.make<Meter>(), SHEAF_ERROR_USAGE, "Meter is abstract");
}

static void remove_item(void *object, const char *path, size_t index)
{
    sheaf_edit edit{};
    edit.kind = SHEAF_EDIT_REMOVE;
    edit.path = path;
    edit.index = index;
    edit.count = 1;
    sheaf::call(sheaf_edit_fields, object, &edit, size_t{1});
}

TEST(an_item_that_shifts_gets_no_undeclared_member_of_another)
{
    Session session;
    std::vector<Key> &keys = session.gain->automation();
    auto mark = [&] {
        for (Key &key : keys)
            key.undeclared = static_cast<int>(key.time);
    };
    auto marks = [&] {
        std::string text;
        for (const Key &key : keys)
            text += std::to_string(static_cast<int>(key.time)) + ":" + std::to_string(key.undeclared) + " ";
        return text;
    };
    for (float time : {1.0F, 2.0F, 3.0F, 4.0F})
        keys.emplace_back().time = time;
    mark();
    sheaf::history history = session.doc.history();
    sheaf::set(session.gain, "keys[1].caption", "edited");
    assert_true(history.undo() && marks() == "1:1 2:2 3:3 4:4 ");
    sheaf::call(sheaf_set_count, session.gain, "keys", size_t{5});
    assert_true(history.undo() && marks() == "1:1 2:2 3:3 4:4 ");
    remove_item(session.gain, "keys", 1);
    assert_string_equal(marks().c_str(), "1:1 3:0 4:0 ");
    mark();
    assert_true(history.undo() && marks() == "1:1 2:0 3:0 4:0 ");
}

TEST(a_nul_in_a_string_is_refused_and_never_cut)
{
    Session session;
    sheaf::history history = session.doc.history();
    const std::string with_nul("a\0b", 3);
    session.song->lyrics = {"first", with_nul};
    void *song = session.song;
    sheaf_selection selection{};
    selection.objects = &song;
    selection.count = 1;
    const char *words = "has a NUL byte";
    assert_throws(session.saved(), SHEAF_ERROR_USAGE, words);
    assert_throws(history.commit(), SHEAF_ERROR_USAGE, words);
    assert_throws(sheaf::call(sheaf_doc_verify, session.doc), SHEAF_ERROR_USAGE, words);
    assert_throws(sheaf::call(sheaf_copy, session.doc, &selection), SHEAF_ERROR_USAGE, words);
    assert_throws(sheaf::call(sheaf_state_capture, session.doc, &song, size_t{1}), SHEAF_ERROR_USAGE, words);
    assert_throws(sheaf::get<std::string>(song, "lyrics[1]"), SHEAF_ERROR_TYPE, words);
    assert_throws(sheaf::set(song, "title", with_nul), SHEAF_ERROR_TYPE, "NUL byte");
    assert_true(session.opened(session.saved(SHEAF_SAVE_RESCUE)).root<Song>()->lyrics.at(0) == "first");
    assert_throws(remove_item(song, "lyrics", 0), SHEAF_ERROR_USAGE, words);
    sheaf::call(sheaf_set_count, song, "lyrics", size_t{3});
    session.doc.collect();
    assert_true(session.song->lyrics[1] == with_nul);

    history.rollback();
    assert_true(session.song->lyrics.empty());
    session.doc.make<Node>()->name = with_nul; // which nothing reaches
    session.saved();
}

TEST(an_exception_of_a_member_becomes_an_error)
{
    Session session;
    session.gain->automation().resize(3);
    for (unsigned form : {SHEAF_SAVE_ZIP, SHEAF_SAVE_TEXT}) {
        const std::string bytes = session.saved(form);
        const size_t before = Counted::alive.size();
        int failures = 0;
        for (bool has_failed = true; has_failed; failures += has_failed) {
            Counted::left_to_make = failures;
            sheaf::owned<sheaf_doc> doc(
                sheaf_doc_open_memory(session.runtime, bytes.data(), bytes.size(), "Song", 0, nullptr));
            has_failed = Counted::left_to_make < 0;
            assert_true(has_failed == !doc);
        }
        assert_true(failures >= 6 && Counted::alive.size() == before);
    }
    Counted::left_to_make = 0;
    assert_throws(sheaf::call(sheaf_set_count, session.gain, "keys", size_t{4}), SHEAF_ERROR_MEMORY,
                  "Gain.keys of object");
    assert_int_equal(sheaf::count(session.gain, "keys"), 3);
}

TEST(a_lack_of_memory_loses_nothing)
{
    static int left_to_take = -1;
    sheaf_options options{};
    options.allocator.allocate = [](void *, size_t size, size_t alignment) -> void * {
        void *memory = nullptr;
        bool refuses = left_to_take >= 0 && left_to_take-- == 0;
        return refuses || posix_memalign(&memory, std::max(alignment, sizeof memory), size) != 0 ? nullptr : memory;
    };
    options.allocator.release = [](void *, void *memory) { free(memory); };
    int failures = 0;
    for (bool has_failed = true; has_failed; failures++) {
        Session session(options);
        sheaf::history history = session.doc.history();
        const std::vector<std::string> lyrics(3, std::string(20000, 'x'));
        session.song->lyrics = lyrics;
        session.gain->feeds.assign(5000, session.doc.make<Gain>());
        left_to_take = failures;
        sheaf_doc_collect(session.doc, nullptr);
        sheaf_history_commit(history, "", nullptr);
        has_failed = std::exchange(left_to_take, -1) < 0;
        assert_true(sheaf_doc_count(session.doc) == 3 && session.song->lyrics == lyrics);
        assert_true(history.undo() && session.song->lyrics.empty());
        assert_true(history.redo() && session.song->lyrics == lyrics && session.gain->feeds.size() == 5000);
    }
    assert_true(failures > 4);
}

TEST(an_object_that_is_not_to_be_leaves_the_vectors)
{
    Session session;
    Joiner *first = session.doc.make<Joiner>();
    Joiner::refuses = true;
    assert_throws(session.doc.make<Joiner>(), SHEAF_ERROR_HOOK, "not today");
    Joiner::refuses = false;
    assert_true(session.song->anything == std::vector<void *>{first});
}

TEST(what_an_init_hook_writes_outlasts_a_replacement)
{
    Session session;
    void *node = session.doc.make<Node>();
    session.song->anything = {node};
    sheaf_replacement rule{};
    rule.from = "Node";
    rule.to = "Joiner";
    const sheaf::owned<sheaf_findings> findings(
        sheaf::call(sheaf_replace, session.doc, &rule, size_t{1}, nullptr, nullptr));
    Joiner *joiner = *session.doc.objects<Joiner>().begin();
    assert_true((session.song->anything == std::vector<void *>{joiner, joiner}));
}

TEST(only_a_path_reaches_a_managed_member)
{
    Session session;
    sheaf_value value;
    assert_true(sheaf_peek(session.gain, sheaf_field_at(session.gain, "factor", nullptr), 0, &value) &&
                value.as.real == 2);
    assert_false(sheaf_peek(session.gain, sheaf_field_at(session.gain, "title", nullptr), 0, &value));
}

TEST(memory_stays_flat_over_many_commits)
{
    Session session;
    sheaf_history_options options{};
    options.steps = 2;
    sheaf::history history = session.doc.history(options);
    for (size_t i = 0; i < 2000; i++) {
        session.song->title.assign(4000, static_cast<char>('a' + i % 26));
        history.commit("typing", {session.song});
    }
    assert_true(sheaf_doc_memory(session.doc) < 1 << 20);
    assert_true(history.undo() && session.song->title == std::string(4000, 'a' + 1998 % 26));
}

TEST(threads_read_side_by_side)
{
    Session session;
    session.song->lyrics.assign(200, "a line that is too long to lie within its string");
    session.gain->feeds.assign(200, session.gain);
    auto read = [&](bool *is_right) {
        *is_right = true;
        for (size_t i = 0; i < 200; i++)
            *is_right &=
                sheaf::get<std::string>(session.song, "lyrics[" + std::to_string(i) + "]") == session.song->lyrics[i];
        *is_right &= sheaf_referrers(session.gain, nullptr, nullptr) == 201 && sheaf_doc_verify(session.doc, nullptr);
    };
    bool first, second;
    std::thread other(read, &first);
    read(&second);
    other.join();
    assert_true(first && second);
}

TEST(hosts_get_types_ranges_and_exceptions)
{
    Session session;
    sheaf::document &doc = session.doc;
    auto *second = doc.make<Processor>("Gain");
    std::set<Processor *> found;
    for (Processor *each : doc.objects<Processor>())
        found.insert(each);
    assert_true((found == std::set<Processor *>{second, session.gain}));
    assert_int_equal(std::distance(doc.objects().begin(), doc.objects().end()), 3);
    assert_true(!sheaf::cast<Song>(second) && sheaf::get<Gain *>(session.song, "chain[0]") == session.gain);
    assert_throws(doc.root<Gain>(), SHEAF_ERROR_TYPE, "is no Gain");
    assert_throws(doc.make<Song>("Gain"), SHEAF_ERROR_TYPE, "is no Song");
    assert_throws(sheaf::document::open(session.runtime, "/nonexistent/song"), SHEAF_ERROR_SYSTEM, "/nonexistent/song");

    sheaf::set(session.song, "curve", "Linear");
    sheaf::set(session.song, "grid[0]", -300);
    assert_true(sheaf::get<Curve>(session.song, "curve") == Curve::Linear &&
                sheaf::get<short>(session.song, "grid[0]") == -300);
    assert_throws(sheaf::get<int8_t>(session.song, "grid[0]"), SHEAF_ERROR_TYPE, "cannot");
    assert_throws(sheaf::get<uint64_t>(session.song, "grid[0]"), SHEAF_ERROR_TYPE, "cannot");
    assert_true(sheaf::get<uint64_t>(session.song, "ends[0].mask") == UINT64_MAX);

    std::string names;
    for (const sheaf_field *field : sheaf::fields(sheaf_shape_of(second)))
        names += std::string(sheaf_field_name(field)) + (sheaf_field_offset(field) == SHEAF_NO_OFFSET ? "? " : " ");
    assert_string_equal(names.c_str(), "title? feeds? is_on is_inverted factor keys? ");
    assert_true(SHEAF_APPEND(doc, session.song->plain, 4) && SHEAF_APPEND(doc, session.song->plain, 5));
    int sum = 0;
    for (int number : sheaf::items(session.song->plain))
        sum += number;
    assert_int_equal(sum, 9);

    {
        const sheaf::rooted<Processor> kept(doc, second);
        doc.collect();
        assert_true(sheaf_doc_count(doc) == 3 && kept->process(1) == 2);
    }
    doc.detach({session.gain});
    doc.collect();
    assert_true(sheaf_doc_count(doc) == 1 && session.song->chain.empty());
}

int main()
{
#define CASE(name) cmocka_unit_test_teardown(name, nothing_is_left)
    const CMUnitTest tests[] = {
        CASE(members_come_back_in_each_form),
        CASE(initializers_are_the_defaults_of_items),
        CASE(a_placeholder_is_the_stand_in_or_the_next_ancestor),
        CASE(an_item_that_shifts_gets_no_undeclared_member_of_another),
        CASE(a_nul_in_a_string_is_refused_and_never_cut),
        CASE(an_exception_of_a_member_becomes_an_error),
        CASE(a_lack_of_memory_loses_nothing),
        CASE(an_object_that_is_not_to_be_leaves_the_vectors),
        CASE(what_an_init_hook_writes_outlasts_a_replacement),
        CASE(only_a_path_reaches_a_managed_member),
        CASE(memory_stays_flat_over_many_commits),
        CASE(threads_read_side_by_side),
        CASE(hosts_get_types_ranges_and_exceptions),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
