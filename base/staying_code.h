/* Why the dynamic linker keeps a file mapped after dlclose. */
#ifndef BASE_STAYING_CODE_H
#define BASE_STAYING_CODE_H

/* The cause and its cure, should the code of this open `handle` stay. The text is a constant. */
const char *why_code_would_stay(void *handle);

#endif
