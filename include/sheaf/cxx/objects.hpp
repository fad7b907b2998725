/* Making, copying and holding objects. Part of <sheaf/sheaf.hpp>. */
#ifndef SHEAF_CXX_OBJECTS_HPP
#define SHEAF_CXX_OBJECTS_HPP

#include <sheaf/cxx/error.hpp>
#include <sheaf/cxx/ranges.hpp>

namespace sheaf
{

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

/* sheaf_copy for one object, with all that it owns. */
template <class T>
T *copy(sheaf_doc *into, const T *object, sheaf_outside outside = SHEAF_OUTSIDE_KEEP,
        const sheaf_entry *caller = SHEAF_THIS_MODULE)
{
    void *original = const_cast<T *>(object);
    sheaf_selection selection{};
    selection.objects = &original;
    selection.count = 1;
    selection.outside = outside;
    owned<sheaf_copies> copies(call(sheaf_copy, into, &selection));
    return expect<T>(sheaf_copies_object(copies, 0), caller);
}

/* sheaf_link_object: what a link to another document leads to. nullptr stays that. */
template <class T = void> T *follow(sheaf_link *link, const sheaf_entry *caller = SHEAF_THIS_MODULE)
{
    return link ? expect<T>(call(sheaf_link_object, link), caller) : nullptr;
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

} // namespace sheaf

#endif
