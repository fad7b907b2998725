/* Undo, and hearing of changes. Part of <sheaf/sheaf.hpp>. */
#ifndef SHEAF_CXX_HISTORY_HPP
#define SHEAF_CXX_HISTORY_HPP

#include <sheaf/cxx/error.hpp>

#include <functional>
#include <optional>

namespace sheaf
{

/* A document's history, which the document owns. */
class history
{
  public:
    explicit history(sheaf_history *borrowed) : history_(borrowed)
    {
    }

    void commit(const std::string &label = "") const
    {
        call(sheaf_history_commit, history_, label.c_str());
    }

    /* Looks only at these objects. */
    void commit(const std::string &label, const std::vector<void *> &changed) const
    {
        call(sheaf_history_commit_objects, history_, label.c_str(), changed.data(), changed.size());
    }

    /* These two give false if there is no such step. */
    bool undo() const
    {
        return call(sheaf_history_undo, history_);
    }

    bool redo() const
    {
        return call(sheaf_history_redo, history_);
    }

    void rollback() const
    {
        call(sheaf_history_rollback, history_);
    }

    bool is_modified() const
    {
        return sheaf_history_is_modified(history_);
    }

    /* For a menu. These two give nothing if there is no such step. */
    std::optional<std::string> undo_label(size_t depth = 0) const
    {
        return if_any(sheaf_history_undo_label(history_, depth));
    }

    std::optional<std::string> redo_label(size_t depth = 0) const
    {
        return if_any(sheaf_history_redo_label(history_, depth));
    }

    operator sheaf_history *() const
    {
        return history_;
    }

  private:
    static std::optional<std::string> if_any(const char *label)
    {
        return label ? std::optional<std::string>(label) : std::nullopt;
    }

    sheaf_history *history_;
};

/* While it lasts, all commits make one step. It has to go before its document. */
class undo_group
{
  public:
    explicit undo_group(sheaf_history *of) : history_(of)
    {
        sheaf_history_begin_group(history_);
    }

    undo_group(const undo_group &) = delete;
    undo_group &operator=(const undo_group &) = delete;

    ~undo_group()
    {
        sheaf_history_end_group(history_);
    }

  private:
    sheaf_history *history_;
};

/* While it lasts, its function hears of each event. That must not throw. It has to go before its document. */
class observer
{
  public:
    observer(sheaf_history *of, std::function<void(const sheaf_event &)> hear) : history_(of), hear_(std::move(hear))
    {
        call(sheaf_history_observe, history_, tell, this);
    }

    observer(const observer &) = delete;
    observer &operator=(const observer &) = delete;

    ~observer()
    {
        sheaf_history_unobserve(history_, tell_, this);
    }

  private:
    static void tell(void *self, sheaf_history *, const sheaf_event *event) noexcept
    {
        static_cast<observer *>(self)->hear_(*event);
    }

    sheaf_history *history_;
    std::function<void(const sheaf_event &)> hear_;
    sheaf_observer_fn *tell_ = tell; /* each module has a `tell` of its own, and another may destroy this */
};

} // namespace sheaf

#endif
