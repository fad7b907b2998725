/* Stands in for the C library's file functions, in order to break one call of them. */
#ifndef TESTS_CONTAINER_FAULTS_H
#define TESTS_CONTAINER_FAULTS_H

#include <stdbool.h>

typedef enum fault {
    FAULT_FAIL, /* with EIO */
    FAULT_KILL  /* the process; a write is half done first */
} fault;

/* The call with this number, counted from 1, meets the fault. With 0, calls are only counted. */
void faults_arm(fault kind, long number);

/* Returns the number of calls since faults_arm. */
long faults_disarm(void);

/* The function that met the fault, or NULL. */
const char *faults_victim(void);

/* The names of the functions called, each followed by a space, as far as there is room. */
const char *faults_trace(void);

/* Behaves like a file system without RENAME_EXCHANGE, O_TMPFILE and locks, that reads and writes in small parts. */
void faults_be_primitive(bool wanted);

#endif
