/* Documents. Part of <sheaf/sheaf.hpp>. */
#ifndef SHEAF_CXX_DOCUMENT_HPP
#define SHEAF_CXX_DOCUMENT_HPP

#include <sheaf/cxx/history.hpp>
#include <sheaf/cxx/objects.hpp>

namespace sheaf
{

/* One that is default-constructed or moved from holds none: it is false, and its functions throw. */
class document : public owned<sheaf_doc>
{
  public:
    using owned::owned;

    /* A new, empty one. */
    explicit document(sheaf_runtime *in) : owned(call(sheaf_doc_new, in))
    {
    }

    static document open(sheaf_runtime *in, const sheaf_open_options &options,
                         const sheaf_entry *caller = SHEAF_THIS_MODULE)
    {
        return document(call(sheaf_doc_open_for, caller, in, &options, sizeof options));
    }

    /* With a Root, a document whose root is of another class is refused. */
    template <class Root = void>
    static document open(sheaf_runtime *in, const std::string &path, unsigned flags = 0,
                         const sheaf_entry *caller = SHEAF_THIS_MODULE)
    {
        sheaf_open_options options = options_for<Root>(flags);
        options.path = path.c_str();
        return open(in, options, caller);
    }

    /* The same for one of the runtime's journals, by its name. */
    template <class Root = void>
    static document recover(sheaf_runtime *in, const std::string &journal, unsigned flags = 0,
                            const sheaf_entry *caller = SHEAF_THIS_MODULE)
    {
        sheaf_open_options options = options_for<Root>(flags);
        options.journal = journal.c_str();
        return open(in, options, caller);
    }

    /* What the user should hear of the last open, paste or refresh: placeholders, notices and findings. Otherwise "".
     */
    std::string warnings() const
    {
        const sheaf_report *report = sheaf_doc_report(opened());
        if (!report || is_plain(report))
            return "";
        owned<char> text(sheaf_report_text(report));
        if (!text)
            throw std::bad_alloc();
        return text.get();
    }

    void save(const std::string &path, unsigned flags = 0) const
    {
        call(sheaf_doc_save, opened(), path.c_str(), flags);
    }

    /* It throws if the root is of another class. */
    template <class T = void> T *root(const sheaf_entry *caller = SHEAF_THIS_MODULE) const
    {
        return expect<T>(sheaf_doc_root(opened()), caller);
    }

    void set_root(void *object) const
    {
        sheaf_doc_set_root(opened(), object);
    }

    template <class T> T *make(const sheaf_entry *caller = SHEAF_THIS_MODULE) const
    {
        return sheaf::make<T>(opened(), caller);
    }

    template <class T = void>
    T *make(const std::string &class_name, const sheaf_entry *caller = SHEAF_THIS_MODULE) const
    {
        return sheaf::make<T>(opened(), class_name, caller);
    }

    template <class T = void> object_range<T> objects(const sheaf_entry *caller = SHEAF_THIS_MODULE) const
    {
        return {opened(), caller};
    }

    void detach(const std::vector<void *> &unwanted) const
    {
        call(sheaf_detach, opened(), unwanted.data(), unwanted.size());
    }

    void collect() const
    {
        call(sheaf_doc_collect, opened());
    }

    void refresh() const
    {
        call(sheaf_doc_refresh, opened(), nullptr, nullptr);
    }

    /* The first call starts it, with these options. */
    sheaf::history history(const sheaf_history_options &options = {}) const
    {
        sheaf_history *started = sheaf_doc_history(opened());
        return sheaf::history(started ? started : call(sheaf_history_new, opened(), &options));
    }

  private:
    sheaf_doc *opened() const
    {
        if (!get())
            throw error(SHEAF_ERROR_USAGE, "the sheaf::document holds no document");
        return get();
    }

    template <class Root> static sheaf_open_options options_for(unsigned flags)
    {
        sheaf_open_options options{};
        options.flags = flags;
        if constexpr (!std::is_void_v<Root>)
            options.root_class = sheaf_detail::name_of<Root>();
        return options;
    }

    static bool is_plain(const sheaf_report *report)
    {
        for (size_t i = 0; i < sheaf_report_class_count(report); i++) {
            const sheaf_report_class *entry = sheaf_report_class_at(report, i);
            if (entry->status != SHEAF_STATUS_OK || entry->notices || *entry->reason)
                return false;
        }
        return sheaf_findings_count(sheaf_report_findings(report)) == 0;
    }
};

/* The title in the document's preview, which no undo step has. Set it in the root's will_save, and it follows them. */
inline void set_title(sheaf_doc *doc, const std::string &title)
{
    call(sheaf_preview_set_text, call(sheaf_doc_preview, doc), SHEAF_PREVIEW_TITLE, title.c_str());
}

} // namespace sheaf

#endif
