/* Output for programs. Give texts to jansson through json_text, and to json_pack as "o": its own calls refuse
 * what is not UTF-8. Running out of memory in jansson ends the command. */
#ifndef CLI_OUTPUT_JSON_H
#define CLI_OUTPUT_JSON_H

#include <sheaf/sheaf.h>

#include <jansson.h>

/* For main, before any other call of jansson. */
void json_start(void);

/* Any bytes. A text that is not UTF-8 is spelled as by sheaf_printable, and NULL is null. */
json_t *json_text(const char *text);

/* A list separated by spaces, as an array. */
json_t *json_words(const char *words);

/* {"module", "version", "vendor", "path"} */
json_t *json_module(const sheaf_report_module *module);
json_t *json_module_info(const sheaf_module_info *module);

/* Prints the value on one line, in ASCII, and releases it. */
void print_json(json_t *value);

#endif
