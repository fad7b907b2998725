/* Errors as exceptions. Part of <sheaf/sheaf.hpp>. */
#ifndef SHEAF_CXX_ERROR_HPP
#define SHEAF_CXX_ERROR_HPP

#include <sheaf/cxx/handles.hpp>

#include <stdexcept>
#include <string>

namespace sheaf
{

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

} // namespace sheaf

#endif
