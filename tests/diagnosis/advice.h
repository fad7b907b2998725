/* A user who knows nothing but the report's words, and can get whatever they name from its supplier. */
#ifndef TESTS_DIAGNOSIS_ADVICE_H
#define TESTS_DIAGNOSIS_ADVICE_H

/* Does what one piece of advice in a report says. Fails the test if there is none that can be followed. */
void follow_advice(const char *report);

#endif
