#include "cli/distribution/keys.h"

#include "cli/allocation.h"
#include "cli/distribution/packed.h"
#include "cli/output/print.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>

typedef struct key_list {
    const char **texts;
    size_t count;
} key_list;

/* NULL for a user without a home. */
static const char *trusted_folder(void)
{
    const char *configuration = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (configuration && configuration[0] == '/')
        return format("%s/sheaf/trusted", configuration);
    return home && home[0] == '/' ? format("%s/.config/sheaf/trusted", home) : NULL;
}

static bool add_key_file(key_list *keys, const char *path)
{
    char id[SHEAF_KEY_ID_SIZE];
    const char *text = read_file_start(path);
    if (!text)
        return false;
    PUSH(keys->texts, keys->count, text);
    bool is_key = sheaf_key_id(text, id, NULL);
    if (!is_key)
        complain("%s is not a public key; \"sheaf keygen\" puts that in the file that ends in .pub", path);
    return is_key;
}

static int is_key_file(const struct dirent *item)
{
    return fnmatch("*.pub", item->d_name, FNM_PERIOD) == 0;
}

static bool add_configured(key_list *keys)
{
    const char *folder = trusted_folder();
    struct dirent **items = NULL;
    if (!folder)
        return true;
    int count = scandir(folder, &items, is_key_file, alphasort);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        if (ok)
            ok = add_key_file(keys, format("%s/%s", folder, items[i]->d_name));
        free(items[i]);
    }
    free(items);
    return ok;
}

const char *const *trusted_keys(const command_invocation *invocation)
{
    key_list keys = {0};
    bool ok = add_configured(&keys);
    char id[SHEAF_KEY_ID_SIZE];
    const char *value;
    for (size_t i = 0; ok && (value = option_at(invocation, "trust", i)); i++) {
        if (sheaf_key_id(value, id, NULL))
            PUSH(keys.texts, keys.count, value);
        else
            ok = add_key_file(&keys, value);
    }
    PUSH(keys.texts, keys.count, NULL);
    free_at_exit(keys.texts);
    return ok ? keys.texts : NULL;
}

void advise_on_trust(void)
{
    const char *folder = trusted_folder();
    advise("To trust an author, get their public key from them, and name it with --trust KEY%s.",
           folder ? format(" or put its .pub file in %s", folder) : "");
}
