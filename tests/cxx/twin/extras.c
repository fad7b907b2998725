/* The module Extras, in C or in C++: a subclass with hooks, which in C++ has a member in its base's tail padding. */
#include "part.h"

#ifdef __cplusplus
struct Extra : Part {
#define BASE(self) (self)
#else
typedef struct Extra Extra;
#define BASE(self) (&(self)->part)
struct Extra {
    Part part;
#endif
    int word_count; /* as did_open saw it */
    String remark;
    LIST_OF(int) sizes;
};

static bool did_open(void *object, sheaf_error **error)
{
    (void)error;
    Extra *self = (Extra *)object;
    self->word_count = (int)COUNT(BASE(self)->words);
    return true;
}

static bool will_save(void *object, sheaf_error **error)
{
    (void)error;
    Extra *self = (Extra *)object;
    if (COUNT(self->sizes) == 0)
        INSERT(self->sizes, 0, 0);
    AT(self->sizes, 0) = (int)COUNT(BASE(self)->numbers);
    return true;
}

SHEAF_MODULE(Extras, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Extra, .super = "Part", .did_open = did_open, .will_save = will_save);
SHEAF_FIELD(Extra, word_count);
SHEAF_FIELD(Extra, remark, .initial_text = "extra");
SHEAF_LIST(Extra, sizes);
