/* Between the library and the program that makes a trial, which is started as
 *
 *     trial MODULE CODE HOST SIGNERS [-M FOLDER | -P PREFERRED]...
 *
 * with the module's file or package, its shared object, an executable or "", and the trusted keys with spaces between
 * or "". It writes messages to PROCESS_CHANNEL, each a character for its kind, a text and a NUL. */
#ifndef LOADER_TRIAL_PROTOCOL_H
#define LOADER_TRIAL_PROTOCOL_H

enum {
    TRIAL_MESSAGE_STEP = '>',   /* what it is about to do, in words that can follow "while" */
    TRIAL_MESSAGE_RESULT = '0', /* plus a sheaf_trial_result */
    TRIAL_MESSAGE_END = '.'     /* it has lived through all steps */
};

#endif
