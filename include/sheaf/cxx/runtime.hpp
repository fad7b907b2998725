/* The runtime, and what it knows without opening a document. Part of <sheaf/sheaf.hpp>. */
#ifndef SHEAF_CXX_RUNTIME_HPP
#define SHEAF_CXX_RUNTIME_HPP

#include <sheaf/cxx/error.hpp>
#include <sheaf/detail/type_name.hpp>

namespace sheaf
{

class runtime : public owned<sheaf_runtime>
{
  public:
    /* Unless the options name a host, it is the calling program. */
    explicit runtime(sheaf_options options = {}, const sheaf_entry *caller = SHEAF_THIS_MODULE)
    {
        options.host = options.host ? options.host : caller;
        reset(call(sheaf_runtime_new, &options));
    }

    /* For an application of that name, with its standard folders of modules and with journals. */
    explicit runtime(const char *app, const sheaf_entry *caller = SHEAF_THIS_MODULE) : runtime(options_for(app), caller)
    {
    }

    void add_path(const std::string &folder) const
    {
        call(sheaf_runtime_add_path, get(), folder.c_str());
    }

    /* The installed classes that a filter lets through, by name. No module is loaded. */
    listing<sheaf_class_info, sheaf_catalog> classes(const sheaf_class_filter &filter) const
    {
        owned<sheaf_catalog> catalog(call(sheaf_runtime_catalog, get()));
        const sheaf_class_info **found = call(sheaf_catalog_classes, catalog, &filter);
        owned<void> memory(found);
        std::vector<const sheaf_class_info *> all;
        while (*found)
            all.push_back(*found++);
        return {std::move(catalog), std::move(all)};
    }

    /* For a menu: the subclasses of T that can be made. Give make the `full_name` of one. */
    template <class T> listing<sheaf_class_info, sheaf_catalog> subclasses() const
    {
        sheaf_class_filter filter{};
        filter.subclass_of = sheaf_detail::name_of<T>();
        filter.concrete = true;
        return classes(filter);
    }

    /* For a list of recent files: the title of a document on disk, or "". No module is loaded. */
    std::string title_of(const std::string &path) const
    {
        owned<sheaf_preview> preview(call(sheaf_preview_read, get(), path.c_str()));
        const char *title = sheaf_preview_text(preview, SHEAF_PREVIEW_TITLE);
        return title ? title : "";
    }

    /* The unsaved work that crashes have left, the newest first. Give document::recover the `name` of one. */
    listing<sheaf_journal_info, sheaf_journals> journals() const
    {
        owned<sheaf_journals> left(call(sheaf_journals_list, get()));
        std::vector<const sheaf_journal_info *> all;
        for (size_t i = 0; i < sheaf_journals_count(left); i++)
            all.push_back(sheaf_journals_at(left, i));
        return {std::move(left), std::move(all)};
    }

    void discard_journal(const std::string &name) const
    {
        call(sheaf_journal_discard, get(), name.c_str());
    }

  private:
    static sheaf_options options_for(const char *app)
    {
        sheaf_options options{};
        options.app = app;
        return options;
    }
};

} // namespace sheaf

#endif
