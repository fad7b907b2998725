/* Sheaf for C++17. With this header, the macros of declare.h also take std::string, std::vector and std::array. For
 * hosts it has owning handles, typed creation and casts, ranges, and errors as exceptions. Each handle converts to its
 * C pointer, so all of sheaf.h remains at hand. A `caller` is the module that a class's name is meant from: leave it
 * out. */
#ifndef SHEAF_SHEAF_HPP
#define SHEAF_SHEAF_HPP

#include <sheaf/detail/std_members.hpp>
#include <sheaf/detail/type_name.hpp>
#include <sheaf/sheaf.h>

#include <iterator>
#include <limits>
#include <memory>
#include <stdexcept>
#include <utility>

/* (Type, StandIn), before the SHEAF_CLASS of a class with pure virtual functions: what is constructed for a
 * placeholder. It inherits from Type and adds no members. */
#define SHEAF_STAND_IN(Type, StandIn)                                                             \
    template <> struct sheaf_detail::stand_in<Type> {                                             \
        using type = StandIn;                                                                     \
    };                                                                                            \
    static_assert(std::is_base_of_v<Type, StandIn> && std::is_default_constructible_v<StandIn> && \
                      sizeof(StandIn) == sizeof(Type) && alignof(StandIn) == alignof(Type),       \
                  #StandIn " must be a concrete subclass of " #Type " that adds no members")

namespace sheaf
{

/* ---- Casts and ranges ---- */

/* SHEAF_CAST: the object if it is of that class or a subclass, else nullptr. */
template <class T> T *cast(void *object, const sheaf_entry *caller = SHEAF_THIS_MODULE)
{
    return static_cast<T *>(sheaf_cast_for(caller, object, sheaf_detail::name_of<T>()));
}

template <class T> const T *cast(const void *object, const sheaf_entry *caller = SHEAF_THIS_MODULE)
{
    return cast<T>(const_cast<void *>(object), caller);
}

/* SHEAF_AS: the object's functions for a protocol, or nullptr. */
template <class Protocol> const Protocol *as(const void *object, const sheaf_entry *caller = SHEAF_THIS_MODULE)
{
    return static_cast<const Protocol *>(
        sheaf_as_for(caller, object, sheaf_detail::name_of<Protocol>(), sizeof(Protocol)));
}

/* A document's objects of one class and its subclasses, or with `void` all, in no particular order. */
template <class T> class object_range
{
  public:
    class iterator
    {
      public:
        using iterator_category = std::input_iterator_tag;
        using value_type = T *;
        using reference = T *;
        using pointer = void;
        using difference_type = ptrdiff_t;

        iterator() = default;
        iterator(const sheaf_doc *doc, const sheaf_entry *caller) : doc_(doc), caller_(caller)
        {
            ++*this;
        }

        T *operator*() const
        {
            return static_cast<T *>(object_);
        }

        iterator &operator++()
        {
            do
                object_ = sheaf_doc_next(doc_, object_);
            while (object_ && !is_wanted());
            return *this;
        }

        iterator operator++(int)
        {
            iterator before = *this;
            ++*this;
            return before;
        }

        bool operator==(const iterator &other) const
        {
            return object_ == other.object_;
        }

        bool operator!=(const iterator &other) const
        {
            return object_ != other.object_;
        }

      private:
        bool is_wanted() const
        {
            if constexpr (std::is_void_v<T>)
                return true;
            else
                return cast<T>(object_, caller_) != nullptr;
        }

        const sheaf_doc *doc_ = nullptr;
        const sheaf_entry *caller_ = nullptr;
        void *object_ = nullptr;
    };

    object_range(const sheaf_doc *doc, const sheaf_entry *caller) : doc_(doc), caller_(caller)
    {
    }

    iterator begin() const
    {
        return {doc_, caller_};
    }

    iterator end() const
    {
        return {};
    }

  private:
    const sheaf_doc *doc_;
    const sheaf_entry *caller_;
};

template <class T = void> object_range<T> objects(const sheaf_doc *doc, const sheaf_entry *caller = SHEAF_THIS_MODULE)
{
    return {doc, caller};
}

/* The fields of a shape, in the order for an editor. */
inline std::vector<const sheaf_field *> fields(const sheaf_shape *shape)
{
    std::vector<const sheaf_field *> all(sheaf_shape_field_count(shape));
    if (!all.empty())
        sheaf_shape_fields_in_order(shape, all.data());
    return all;
}

/* For a range-for over a SHEAF_ARRAY. */
template <class Array> auto items(Array &array)
{
    struct range {
        decltype(array.items) first, last;

        auto begin() const
        {
            return first;
        }

        auto end() const
        {
            return last;
        }
    };
    return range{array.items, array.items + array.count};
}

/* ---- Handles ---- */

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

#ifdef __cpp_exceptions

/* ---- Errors ---- */

class error : public std::runtime_error
{
  public:
    explicit error(owned<sheaf_error> cause)
        : std::runtime_error(sheaf_error_message(cause)), cause_(cause.release(), sheaf_error_free)
    {
    }

    /* For what this header finds by itself. */
    error(sheaf_code code, const std::string &message) : std::runtime_error(message), code_(code)
    {
    }

    sheaf_code code() const noexcept
    {
        return cause_ ? sheaf_error_code(cause_.get()) : code_;
    }

    /* For sheaf_error_report and sheaf_error_errno. It may be nullptr, which they take. */
    const sheaf_error *get() const noexcept
    {
        return cause_.get();
    }

  private:
    std::shared_ptr<sheaf_error> cause_;
    sheaf_code code_ = SHEAF_ERROR_NONE;
};

/* Calls any function of Sheaf whose last parameter is the error, and throws that: call(sheaf_doc_collect, doc). */
template <class Function, class... Arguments> auto call(Function function, Arguments &&...arguments)
{
    sheaf_error *cause = nullptr;
    auto result = function(std::forward<Arguments>(arguments)..., &cause);
    if (cause)
        throw error(owned<sheaf_error>(cause));
    return result;
}

/* ---- Objects ---- */

/* A cast that throws for an object of another class. nullptr stays that. */
template <class T> T *expect(void *object, const sheaf_entry *caller = SHEAF_THIS_MODULE)
{
    if constexpr (!std::is_void_v<T>) {
        if (object && !cast<T>(object, caller))
            throw error(SHEAF_ERROR_TYPE,
                        "object " + std::to_string(sheaf_id(object)) + " is no " + sheaf_detail::name_of<T>());
    }
    return static_cast<T *>(object);
}

/* sheaf_new for a class that may be a subclass of T, such as a plug-in's. */
template <class T = void>
T *make(sheaf_doc *doc, const std::string &class_name, const sheaf_entry *caller = SHEAF_THIS_MODULE)
{
    return expect<T>(call(sheaf_new_for, caller, doc, class_name.c_str(), uint64_t{0}), caller);
}

/* sheaf_new for the class that has the name of T, without its namespace. */
template <class T> T *make(sheaf_doc *doc, const sheaf_entry *caller = SHEAF_THIS_MODULE)
{
    return expect<T>(call(sheaf_new_for, caller, doc, sheaf_detail::name_of<T>(), uint64_t{0}), caller);
}

/* The value at a path: a number, which only a float rounds, a pointer to an object, or a std::string as of
 * sheaf_get_text. */
template <class T> T get(const void *object, const std::string &path, const sheaf_entry *caller = SHEAF_THIS_MODULE)
{
    if constexpr (std::is_same_v<T, std::string>) {
        return owned<char>(call(sheaf_get_text, object, path.c_str())).get();
    } else if constexpr (std::is_pointer_v<T>) {
        void *target;
        call(sheaf_get_ref, object, path.c_str(), &target);
        return expect<std::remove_const_t<std::remove_pointer_t<T>>>(target, caller);
    } else if constexpr (std::is_enum_v<T>) {
        return static_cast<T>(get<std::underlying_type_t<T>>(object, path));
    } else {
        static_assert(std::is_arithmetic_v<T>, "a value is a number, an enum, a std::string or a pointer to an object");
        if constexpr (std::is_floating_point_v<T>) {
            double real;
            call(sheaf_get_double, object, path.c_str(), &real);
            return static_cast<T>(real);
        } else {
            sheaf_value stored;
            call(sheaf_get, object, path.c_str(), &stored);
            bool is_natural = stored.type == SHEAF_TYPE_UINT64;
            if (!is_natural)
                call(sheaf_get_int, object, path.c_str(), &stored.as.integer);
            bool is_negative = !is_natural && stored.as.integer < 0;
            if (is_negative ? stored.as.integer < static_cast<int64_t>(std::numeric_limits<T>::min())
                            : stored.as.natural > static_cast<uint64_t>(std::numeric_limits<T>::max()))
                throw error(SHEAF_ERROR_TYPE, path + " holds a number that the type asked for cannot");
            return static_cast<T>(stored.as.integer);
        }
    }
}

/* sheaf_set with a number, an enum, a string, a pointer to an object or nullptr. */
template <class T> void set(void *object, const std::string &path, const T &given)
{
    sheaf_value value;
    if constexpr (std::is_null_pointer_v<T>) {
        value = sheaf_ref(nullptr);
    } else if constexpr (std::is_convertible_v<const T &, const char *>) {
        value = sheaf_string(given);
    } else if constexpr (std::is_same_v<T, std::string>) {
        if (given.find('\0') != std::string::npos)
            throw error(SHEAF_ERROR_TYPE, path + " cannot hold a text with a NUL byte");
        value = sheaf_string(given.c_str());
    } else if constexpr (std::is_pointer_v<T>) {
        value = sheaf_ref(const_cast<void *>(static_cast<const void *>(given)));
    } else if constexpr (std::is_enum_v<T>) {
        return set(object, path, static_cast<std::underlying_type_t<T>>(given));
    } else if constexpr (std::is_same_v<T, bool>) {
        value = sheaf_bool(given);
    } else if constexpr (std::is_floating_point_v<T>) {
        value = sheaf_double(given);
    } else {
        static_assert(std::is_integral_v<T>, "a value is a number, an enum, a string or a pointer to an object");
        value = std::is_signed_v<T> ? sheaf_int(static_cast<int64_t>(given)) : sheaf_uint(static_cast<uint64_t>(given));
    }
    call(sheaf_set, object, path.c_str(), value);
}

/* The length of a list or an array. */
inline size_t count(const void *object, const std::string &path)
{
    size_t length;
    call(sheaf_get_count, object, path.c_str(), &length);
    return length;
}

/* A pointer that keeps its object alive and follows a refresh. It has to go before its document. */
template <class T> class rooted
{
  public:
    explicit rooted(sheaf_doc *doc, T *object = nullptr) : doc_(doc), object_(object)
    {
        call(sheaf_doc_add_root, doc_, &object_);
    }

    rooted(const rooted &other) : rooted(other.doc_, other.object_)
    {
    }

    /* Only within one document. */
    rooted &operator=(const rooted &other)
    {
        return *this = other.object_;
    }

    rooted &operator=(T *object)
    {
        object_ = object;
        return *this;
    }

    ~rooted()
    {
        sheaf_doc_remove_root(doc_, &object_);
    }

    operator T *() const
    {
        return object_;
    }

    T *operator->() const
    {
        return object_;
    }

  private:
    sheaf_doc *doc_;
    T *object_;
};

/* ---- The runtime, documents and their history ---- */

class runtime : public owned<sheaf_runtime>
{
  public:
    /* Unless the options name a host, it is the calling program. */
    explicit runtime(sheaf_options options = {}, const sheaf_entry *caller = SHEAF_THIS_MODULE)
    {
        options.host = options.host ? options.host : caller;
        reset(call(sheaf_runtime_new, &options));
    }

    void add_path(const std::string &folder) const
    {
        call(sheaf_runtime_add_path, get(), folder.c_str());
    }
};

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

    operator sheaf_history *() const
    {
        return history_;
    }

  private:
    sheaf_history *history_;
};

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

    static document open(sheaf_runtime *in, const std::string &path, unsigned flags = 0)
    {
        return document(call(sheaf_doc_open, in, path.c_str(), nullptr, flags));
    }

    void save(const std::string &path, unsigned flags = 0) const
    {
        call(sheaf_doc_save, get(), path.c_str(), flags);
    }

    /* It throws if the root is of another class. */
    template <class T = void> T *root(const sheaf_entry *caller = SHEAF_THIS_MODULE) const
    {
        return expect<T>(sheaf_doc_root(get()), caller);
    }

    void set_root(void *object) const
    {
        sheaf_doc_set_root(get(), object);
    }

    template <class T> T *make(const sheaf_entry *caller = SHEAF_THIS_MODULE) const
    {
        return sheaf::make<T>(get(), caller);
    }

    template <class T = void>
    T *make(const std::string &class_name, const sheaf_entry *caller = SHEAF_THIS_MODULE) const
    {
        return sheaf::make<T>(get(), class_name, caller);
    }

    template <class T = void> object_range<T> objects(const sheaf_entry *caller = SHEAF_THIS_MODULE) const
    {
        return {get(), caller};
    }

    void detach(const std::vector<void *> &unwanted) const
    {
        call(sheaf_detach, get(), unwanted.data(), unwanted.size());
    }

    void collect() const
    {
        call(sheaf_doc_collect, get());
    }

    void refresh() const
    {
        call(sheaf_doc_refresh, get(), nullptr, nullptr);
    }

    /* The first call starts it, with these options. */
    sheaf::history history(const sheaf_history_options &options = {}) const
    {
        sheaf_history *started = sheaf_doc_history(get());
        return sheaf::history(started ? started : call(sheaf_history_new, get(), &options));
    }
};

#endif

} // namespace sheaf

#endif
