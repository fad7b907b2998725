/* Fields by their paths, and what an inspector needs. Part of <sheaf/sheaf.hpp>. */
#ifndef SHEAF_CXX_VALUES_HPP
#define SHEAF_CXX_VALUES_HPP

#include <sheaf/cxx/objects.hpp>

#include <limits>

namespace sheaf
{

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

/* These three edit a list. New items have their defaults. */
inline void resize(void *object, const std::string &path, size_t length)
{
    call(sheaf_set_count, object, path.c_str(), length);
}

inline void insert(void *object, const std::string &path, size_t index, size_t length = 1)
{
    sheaf_edit edit{SHEAF_EDIT_INSERT, {}, path.c_str(), {}, index, length, nullptr};
    call(sheaf_edit_fields, object, &edit, size_t{1});
}

inline void erase(void *object, const std::string &path, size_t index, size_t length = 1)
{
    sheaf_edit edit{SHEAF_EDIT_REMOVE, {}, path.c_str(), {}, index, length, nullptr};
    call(sheaf_edit_fields, object, &edit, size_t{1});
}

/* sheaf_get_as_text: a value of any type, for people. */
inline std::string as_text(const void *object, const std::string &path)
{
    return owned<char>(call(sheaf_get_as_text, object, path.c_str())).get();
}

/* sheaf_set_from_text: what a user has typed. */
inline void set_from_text(void *object, const std::string &path, const std::string &text)
{
    if (text.find('\0') != std::string::npos)
        throw error(SHEAF_ERROR_TYPE, path + " cannot hold a text with a NUL byte");
    call(sheaf_set_from_text, object, path.c_str(), text.c_str());
}

/* A sheaf_printable copy of a text that may be a stranger's. */
inline std::string printable(const std::string &text)
{
    owned<char> safe(sheaf_printable(text.c_str()));
    if (!safe)
        throw std::bad_alloc();
    return safe.get();
}

/* A row in an inspector's tree: one value, or a list, an array or a struct with rows below it. It lasts until its
 * object moves or goes. */
class property
{
  public:
    const std::string &path() const
    {
        return path_;
    }

    /* For its title, unit, range and choices. An item has that of its list. */
    const sheaf_field *field() const
    {
        return field_;
    }

    bool is_value() const
    {
        return !has_items() && !sheaf_field_items(field_);
    }

    /* Whether resize, insert and erase take its path. */
    bool is_list() const
    {
        return has_items() && sheaf_field_form(field_) == SHEAF_FORM_LIST;
    }

    /* Only of a value. */
    std::string text() const
    {
        return as_text(object_, path_);
    }

    std::vector<property> children() const
    {
        if (is_value())
            return {};
        if (!has_items())
            return members(object_, sheaf_field_items(field_), path_ + ".");
        std::vector<property> all;
        size_t length = is_list() ? count(object_, path_) : sheaf_field_extent(field_, indices_);
        for (size_t i = 0; i < length; i++)
            all.push_back({object_, path_ + "[" + std::to_string(i) + "]", field_, indices_ + 1});
        return all;
    }

  private:
    friend std::vector<property> properties(const void *object);

    property(const void *object, std::string path, const sheaf_field *field, size_t indices)
        : object_(object), path_(std::move(path)), field_(field), indices_(indices)
    {
    }

    bool has_items() const
    {
        if (sheaf_field_is_text(field_))
            return false;
        return indices_ < (sheaf_field_form(field_) == SHEAF_FORM_LIST ? 1 : sheaf_field_rank(field_));
    }

    static std::vector<property> members(const void *object, const sheaf_shape *shape, const std::string &prefix)
    {
        std::vector<property> all;
        for (const sheaf_field *each : fields(shape)) {
            if (sheaf_field_is_hidden(each))
                continue;
            std::string name = sheaf_field_name(each);
            /* The bare name may mean a subclass's field. */
            if (prefix.empty() && sheaf_field_at(object, name.c_str(), nullptr) != each)
                name = sheaf_field_owner(each) + ("::" + name);
            all.push_back({object, prefix + name, each, 0});
        }
        return all;
    }

    const void *object_;
    std::string path_;
    const sheaf_field *field_;
    size_t indices_; /* at the end of the path */
};

/* The top rows for an object of any class, or a placeholder: its fields in an editor's order, without the hidden. */
inline std::vector<property> properties(const void *object)
{
    return object ? property::members(object, sheaf_shape_of(object), "") : std::vector<property>();
}

} // namespace sheaf

#endif
