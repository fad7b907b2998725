/* Between the library and the program that makes a trial, which is started as
 *
 *     trial MODULE CODE HOST SIGNERS TRIED [-M FOLDER | -P PREFERRED | -T ""]...
 *
 * with the module's file or package, its shared object, an executable or "", the trusted keys with spaces between
 * or "", and the number of classes to pass over. -T makes it thorough. It writes messages to PROCESS_CHANNEL, each a
 * character for its kind, a text and a NUL. */
#ifndef LOADER_TRIAL_PROTOCOL_H
#define LOADER_TRIAL_PROTOCOL_H

enum {
    TRIAL_MESSAGE_STEP = '>',  /* what it is about to do, in words that can follow "while" */
    TRIAL_MESSAGE_CLASS = '+', /* it turns to the next class, or with no text leaves the last; this ends a doubt */
    TRIAL_MESSAGE_DOUBT =
        '?', /* the module has used something that only the application has, so a crash proves nothing */
    TRIAL_MESSAGE_FILE = '/',   /* a file of code that is in the process */
    TRIAL_MESSAGE_SIGNAL = '!', /* the number of the one that it dies of, since the host may have reaped it */
    TRIAL_MESSAGE_RESULT = '0', /* plus a sheaf_trial_result */
    TRIAL_MESSAGE_END = '.'     /* it has lived through all steps */
};

#endif
