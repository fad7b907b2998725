#include "archive/saving/readership.h"

#include "archive/container/entry_names.h"

#include <stdio.h>
#include <unistd.h>

/* All rights for the owner, and for the group and for others if they have the `needed` one of the owner's three. */
static mode_t rights_of_those_with(mode_t needed, mode_t mode)
{
    return S_IRWXU | (mode & needed >> 3 ? S_IRWXG : 0) | (mode & needed >> 6 ? S_IRWXO : 0);
}

static bool find_file(file_location *model, const char *path, const char *name)
{
    if (snprintf(model->path, sizeof model->path, "%s%s", path, name) >= (int)sizeof model->path)
        return false;
    return lstat(model->path, &model->status) == 0;
}

void readership_find_model(file_location *model, const char *path)
{
    model->exists = find_file(model, path, "");
    if (model->exists && S_ISDIR(model->status.st_mode)) {
        mode_t allowed = rights_of_those_with(S_IXUSR, model->status.st_mode);
        model->exists = find_file(model, path, "/" ENTRY_OBJECTS) || find_file(model, path, "/" ENTRY_TEXT);
        model->status.st_mode &= allowed | S_IFMT;
    }
    model->exists = model->exists && S_ISREG(model->status.st_mode);
}

mode_t readership_of(mode_t mode)
{
    return rights_of_those_with(S_IRUSR, mode);
}

void readership_note(disk_state *disk, const file_location *model)
{
    if (!model->exists)
        return;
    mode_t rights = readership_of(model->status.st_mode);
    /* A copy belongs to the saver's group, whose members may be strangers to the document's. */
    if (model->status.st_gid != getegid() && !(rights & S_IRWXO))
        rights = S_IRWXU;
    disk->most_rights = rights & disk->attachments_rights;
}

void readership_look_at_own_path(disk_state *disk)
{
    const char *path = disk_state_own_path(disk);
    if (!path)
        return;
    file_location model;
    readership_find_model(&model, path);
    readership_note(disk, &model);
}
