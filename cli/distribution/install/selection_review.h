/* The last look at what was selected, before any of it is installed. */
#ifndef CLI_DISTRIBUTION_INSTALL_SELECTION_REVIEW_H
#define CLI_DISTRIBUTION_INSTALL_SELECTION_REVIEW_H

#include "cli/distribution/install/install_selection.h"

/* Whether all that was selected could be loaded, and has the migrate hooks that the installed releases need. */
bool selection_is_sound(install_selection *selection);

#endif
