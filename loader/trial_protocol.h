/* Between the library and the program that makes a trial, which is started as
 *
 *     trial MODULE CODE HOST SIGNERS [-M FOLDER | -P PREFERRED]...
 *
 * with the module's file or package, its shared object, an executable or "", and the trusted keys with spaces between
 * or "". It writes notes to PROCESS_CHANNEL, each a character, a text and a NUL. The character is one of these, or '0'
 * plus a sheaf_trial_result. */
#ifndef LOADER_TRIAL_PROTOCOL_H
#define LOADER_TRIAL_PROTOCOL_H

enum {
    NOTE_STEP = '>', /* what it is about to do, in words that can follow "while" */
    NOTE_END = '.'
};

#endif
