/* Casts and ranges, none of which throws. Part of <sheaf/sheaf.hpp>. */
#ifndef SHEAF_CXX_RANGES_HPP
#define SHEAF_CXX_RANGES_HPP

#include <sheaf/detail/type_name.hpp>
#include <sheaf/sheaf.h>

#include <iterator>
#include <type_traits>
#include <vector>

namespace sheaf
{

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

/* Items that lie side by side, and that something else owns. */
template <class T> struct range {
    T *first, *last;

    T *begin() const
    {
        return first;
    }

    T *end() const
    {
        return last;
    }
};

/* For a range-for over a SHEAF_ARRAY. */
template <class Array> auto items(Array &array)
{
    return range<std::remove_pointer_t<decltype(array.items)>>{array.items, array.items + array.count};
}

/* What an observer is told has changed. */
inline range<const sheaf_changed_field> changed(const sheaf_event &event)
{
    return {event.changed, event.changed + event.count};
}

} // namespace sheaf

#endif
