/* Owning what C calls hand over. Part of <sheaf/sheaf.hpp>. */
#ifndef SHEAF_CXX_HANDLES_HPP
#define SHEAF_CXX_HANDLES_HPP

#include <sheaf/sheaf.h>

#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace sheaf
{

struct releaser {
    /* clang-format off */
    void operator()(char *text) const { sheaf_free(text); }
    template <class T, class = std::enable_if_t<std::is_void_v<T>>> void operator()(T *bytes) const { sheaf_free(bytes); }
    void operator()(sheaf_catalog *catalog) const { sheaf_catalog_unref(catalog); }
    void operator()(sheaf_changes *changes) const { sheaf_changes_free(changes); }
    void operator()(sheaf_conflicts *conflicts) const { sheaf_conflicts_free(conflicts); }
    void operator()(sheaf_copies *copies) const { sheaf_copies_free(copies); }
    void operator()(sheaf_doc *doc) const { sheaf_doc_close(doc); }
    void operator()(sheaf_error *error) const { sheaf_error_free(error); }
    void operator()(sheaf_findings *findings) const { sheaf_findings_free(findings); }
    void operator()(sheaf_journals *journals) const { sheaf_journals_free(journals); }
    void operator()(sheaf_manifest *manifest) const { sheaf_manifest_free(manifest); }
    void operator()(const sheaf_mapping *mapping) const { sheaf_mapping_free(mapping); }
    void operator()(sheaf_module *loaded) const { sheaf_module_release(loaded); }
    void operator()(const sheaf_module_info *info) const { sheaf_module_info_unref(info); }
    void operator()(sheaf_preview *preview) const { sheaf_preview_free(preview); }
    void operator()(sheaf_report *report) const { sheaf_report_free(report); }
    void operator()(sheaf_runtime *runtime) const { sheaf_runtime_unref(runtime); }
    void operator()(sheaf_search *search) const { sheaf_search_free(search); }
    void operator()(sheaf_snapshot *snapshot) const { sheaf_snapshot_free(snapshot); }
    void operator()(sheaf_state *state) const { sheaf_state_free(state); }
    void operator()(sheaf_strings *strings) const { sheaf_strings_free(strings); }
    /* clang-format on */
};

/* Anything that a C call hands over. An owned<sheaf_state> has to go before its document. */
template <class T> class owned : public std::unique_ptr<T, releaser>
{
  public:
    owned() = default;
    explicit owned(T *taken) : std::unique_ptr<T, releaser>(taken)
    {
    }

    operator T *() const
    {
        return this->get();
    }
};

/* A list of items, which last as long as it does. */
template <class Item, class Owner> class listing : public std::vector<const Item *>
{
  public:
    listing(owned<Owner> owner, std::vector<const Item *> all)
        : std::vector<const Item *>(std::move(all)), owner_(std::move(owner))
    {
    }

  private:
    owned<Owner> owner_;
};

} // namespace sheaf

#endif
