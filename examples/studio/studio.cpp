// An editor for a chain of audio effects, of which it knows none.
#include "studio.h"

#include <filesystem>
#include <iostream>
#include <sstream>

// ---- The model ----

// Plays the part of an effect whose plug-in is absent.
struct Bypass : Effect {
    void process(std::vector<float> &) const override
    {
    }
};

struct Song {
    std::vector<Effect *> effects;
};

SHEAF_MODULE(Studio, .version = "1.0.0", .vendor = "example.org");
SHEAF_STAND_IN(Effect, Bypass);
SHEAF_CLASS(Effect);
SHEAF_FIELD(Effect, is_on);
SHEAF_CLASS(Song);
SHEAF_REFS(Song, effects, Effect, .owns = true);

// Prints what becomes of a click.
static void play(const Song &song)
{
    std::vector<float> samples{1, 0, 0, 0, 0, 0};
    for (const Effect *effect : song.effects)
        if (effect && effect->is_on)
            effect->process(samples);
    std::cout << "It sounds:";
    for (float sample : samples)
        std::cout << ' ' << sample;
    std::cout << '\n';
}

// ---- The inspector ----

static void inspect(const std::vector<sheaf::property> &rows)
{
    for (const sheaf::property &row : rows) {
        if (!row.is_value()) {
            inspect(row.children());
            continue;
        }
        std::string unit = sheaf_field_unit(row.field());
        std::cout << sheaf::printable("  " + row.path() + " = " + row.text() + (unit.empty() ? "" : " " + unit))
                  << '\n';
    }
}

static void show(const Song &song)
{
    for (const Effect *effect : song.effects) {
        if (!effect)
            continue;
        std::cout << sheaf_id(effect) << ": " << sheaf::printable(sheaf_shape_name(sheaf_shape_of(effect)))
                  << (sheaf_is_placeholder(effect) ? " (absent)\n" : "\n");
        inspect(sheaf::properties(effect));
    }
}

// ---- Commands. Those that edit know nothing of undo. ----

static const char *const usage =
    "Say show, play, effects, add CLASS, remove ID, set ID PATH VALUE, grow ID PATH, undo, redo or save.";

template <class T> static T next(std::istream &words)
{
    T word;
    if (!(words >> word))
        throw std::runtime_error(usage);
    return word;
}

static Effect *next_effect(const sheaf::document &doc, std::istream &words)
{
    auto id = next<uint64_t>(words);
    for (Effect *effect : doc.root<Song>()->effects)
        if (effect && sheaf_id(effect) == id)
            return effect;
    throw std::runtime_error("There is no effect " + std::to_string(id) + ".");
}

static void obey(const sheaf::runtime &runtime, const sheaf::document &doc, const char *file, std::istream &words)
{
    Song &song = *doc.root<Song>();
    auto verb = next<std::string>(words);
    if (verb == "show") {
        show(song);
    } else if (verb == "play") {
        play(song);
    } else if (verb == "effects") {
        for (const sheaf_class_info *each : runtime.subclasses<Effect>())
            std::cout << sheaf::printable(each->full_name) << '\n';
    } else if (verb == "add") {
        song.effects.push_back(doc.make<Effect>(next<std::string>(words)));
    } else if (verb == "remove") {
        doc.detach({next_effect(doc, words)});
    } else if (verb == "set") {
        Effect *effect = next_effect(doc, words);
        std::string path = next<std::string>(words), value;
        std::getline(words >> std::ws, value);
        sheaf::set_from_text(effect, path, value);
    } else if (verb == "grow") {
        Effect *effect = next_effect(doc, words);
        auto path = next<std::string>(words);
        sheaf::insert(effect, path, sheaf::count(effect, path));
    } else if (verb == "undo") {
        doc.history().undo();
    } else if (verb == "redo") {
        doc.history().redo();
    } else if (verb == "save") {
        doc.save(file);
    } else {
        throw std::runtime_error(usage);
    }
}

// ---- History and recovery ----

static void edit(const sheaf::runtime &runtime, const sheaf::document &doc, const char *file)
{
    sheaf::history history = doc.history(); // from here on, a crash loses no commit
    sheaf::observer narrator(history, [](const sheaf_event &event) {
        if (event.kind == SHEAF_EVENT_UNDO || event.kind == SHEAF_EVENT_REDO)
            std::cout << (event.kind == SHEAF_EVENT_UNDO ? "Undid: " : "Redid: ") << event.label << '\n';
    });
    for (std::string line; std::getline(std::cin, line);) {
        try {
            std::istringstream words(line);
            obey(runtime, doc, file, words);
            history.commit(line);
        } catch (const std::exception &failure) {
            std::cout << failure.what() << '\n';
            history.rollback();
        }
        doc.collect();
    }
    if (history.is_modified())
        std::cout << "The last changes were not saved.\n";
}

static bool agrees(const char *question)
{
    std::cout << question << " [y/n]\n";
    std::string answer;
    return std::getline(std::cin, answer) && answer == "y";
}

static sheaf::document open_or_start(const sheaf::runtime &runtime, const char *file)
{
    for (const sheaf_journal_info *journal : runtime.journals())
        if (journal->path == std::filesystem::weakly_canonical(std::filesystem::absolute(file)) &&
            agrees("A crash has left unsaved work. Recover it?"))
            return sheaf::document::recover<Song>(runtime, journal->name, SHEAF_OPEN_PARTIAL);
    if (std::filesystem::exists(file))
        return sheaf::document::open<Song>(runtime, file, SHEAF_OPEN_PARTIAL);
    sheaf::document doc(runtime);
    doc.set_root(doc.make<Song>());
    doc.save(file);
    return doc;
}

int main(int argc, char **argv)
{
    try {
        if (argc != 2)
            throw std::runtime_error("usage: studio FILE");
        sheaf::runtime runtime("studio"); // finds modules/ beside the program, and keeps journals
        sheaf::document doc = open_or_start(runtime, argv[1]);
        if (std::string warnings = doc.warnings(); !warnings.empty())
            std::cout << warnings << '\n';
        edit(runtime, doc, argv[1]);
    } catch (const std::exception &failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
