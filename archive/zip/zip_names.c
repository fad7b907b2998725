#include "archive/zip/zip_names.h"

#include "archive/zip/zip_format.h"

#include <string.h>

static bool starts_a_pair_in_gbk_or_big5(unsigned char byte)
{
    return byte >= 0x81 && byte <= 0xFE;
}

/* The bytes between the two ranges are katakana, each by itself. */
static bool starts_a_pair_in_cp932(unsigned char byte)
{
    return (byte >= 0x81 && byte <= 0x9F) || (byte >= 0xE0 && byte <= 0xFC);
}

size_t zip_name_part_length(const char *name, unsigned flags)
{
    if (flags & ZIP_FLAG_UTF8)
        return strcspn(name, "/\\");
    bool is_second_in_gbk = false, is_second_in_cp932 = false;
    size_t length = 0;
    for (; name[length] && name[length] != '/'; length++) {
        unsigned char byte = (unsigned char)name[length];
        if (byte == '\\' && !is_second_in_gbk && !is_second_in_cp932)
            break;
        is_second_in_gbk = !is_second_in_gbk && starts_a_pair_in_gbk_or_big5(byte);
        is_second_in_cp932 = !is_second_in_cp932 && starts_a_pair_in_cp932(byte);
    }
    return length;
}
